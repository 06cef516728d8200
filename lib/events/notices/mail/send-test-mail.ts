import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { databaseNow } from '@/lib/platform/db/clock'
import { Refusal } from '@/lib/platform/refusal'
import { composeTestEmail } from './compose-email'
import { sendMail } from './send-mail'

/** Mails the actor, and nobody else, at once. A token's message goes to its owner. */
export const sendTestMail = operation({
  output: z.object({ to: z.string() }),
  http: {
    method: 'POST',
    path: '/status/test-mail',
    summary: "Send a test message to the token's owner",
    description:
      'It needs workspace.manage, and answers once the mail server has taken the message, or CONFLICT with the reason.',
  },
  desk: 'action',
  async run(ctx): Promise<{ to: string }> {
    requireAbility(ctx, 'workspace.manage')
    const { db, settings, actor, workspace } = ctx
    if (!settings.mail) {
      throw new Refusal('CONFLICT', 'Mail is not set up. Ask the operator to set SMTP_URL and PRESSTIME_MAIL_FROM.')
    }
    const { name, email, timeZone } = await db.client.user.findUniqueOrThrow({ where: { id: actor.userId ?? '' } })
    const message = composeTestEmail(ctx, await databaseNow(db.client), timeZone ?? workspace.timeZone)
    const failure = await sendMail(
      ctx,
      settings.mail,
      { to: { name, address: email }, id: crypto.randomUUID() },
      message,
    )
    if (failure) throw new Refusal('CONFLICT', failure.message)
    return { to: email }
  },
})
