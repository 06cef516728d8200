import { z } from 'zod'
import { principalOf } from '@/lib/identity/access/actor'
import { operation } from '@/lib/identity/access/operation'
import { newPasswordSchema, passwordSchema } from '@/lib/identity/accounts/credentials'
import { hashPassword, verifyPassword } from '@/lib/identity/accounts/passwords'
import { clearThrottle, throttled } from '@/lib/identity/accounts/throttle'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { namedSchema } from '@/lib/platform/schemas'
import { whyNotResetPassword, type Person } from './authority'
import { inTeamLock } from './change-team'
import { findUnexpiredLink } from './one-time-links'
import { requireSelf } from './own-account'
import { findPerson, recordForPerson } from './people'

export const INVALID_RESET_LINK =
  'This link is incomplete, has expired, or has been used or withdrawn. Ask an admin for a new one.'

export const resetPasswordSchema = z.strictObject({ token: z.string(), password: newPasswordSchema })

/** The account whose password a reset link would set. Null once that account holds more than the link's maker does. */
export async function findAccountToReset(db: Queryable, secret: string): Promise<Person | null> {
  const link = await findUnexpiredLink(db, 'reset', secret)
  const person = link && (await findPerson(db, link.userId))
  if (!person) return null
  const byOperator = link.createdById === null
  return byOperator || !whyNotResetPassword(link.maker, person, link.workspaceId) ? person : null
}

/** Spends a reset link, ends every session of the account, and unlinks it from single sign-on. */
export async function resetPassword(
  { db }: Runtime,
  { token, password }: z.output<typeof resetPasswordSchema>,
): Promise<{ email: string }> {
  await requireAccountToReset(db.client, token)
  const passwordHash = await hashPassword(password)
  const { email } = await inTeamLock(db, async (tx) => {
    const person = await requireAccountToReset(tx, token)
    await replacePassword(tx, person, passwordHash)
    // The link's maker may be the one using it. Unlinking lets the owner's next single sign-on take the account back.
    await tx.identity.deleteMany({ where: { userId: person.id } })
    await tx.knownBrowser.updateMany({ where: { userId: person.id }, data: { beforeReset: true } })
    await recordForPerson(tx, principalOf(person).actor, person, 'user.password_reset')
    return person
  })
  await clearThrottle(db, email)
  return { email }
}

/** Changes one's own password, and ends every session but this one. Wrong guesses are throttled apart from sign-ins. */
export const changeOwnPassword = operation({
  input: z.strictObject({ currentPassword: passwordSchema, password: newPasswordSchema }),
  output: namedSchema,
  http: {
    method: 'POST',
    path: '/account/password',
    summary: "Change the password of the token's owner, and end their sessions",
  },
  desk: 'action',
  async run(ctx, { currentPassword, password }): Promise<Pick<Person, 'id' | 'name'>> {
    const { db, actor } = ctx
    const { id, name, email } = await requireSelf(db.client, ctx)
    const wrong = new Refusal('VALIDATION', 'That is not your current password. Check it, and try again.')
    const checked = await throttled(db, { email, knownAs: 'signed-in' }, async () => {
      const { passwordHash } = await db.client.user.findUniqueOrThrow({ where: { id } })
      if (!(await verifyPassword(currentPassword, passwordHash))) throw wrong
      return passwordHash
    })
    const passwordHash = await hashPassword(password)
    await inTeamLock(db, async (tx) => {
      // A reset that came in between must win.
      if ((await tx.user.count({ where: { id, passwordHash: checked } })) === 0) throw wrong
      const person = await requireSelf(tx, ctx)
      await replacePassword(tx, person, passwordHash, ctx.principal?.sessionId)
      await recordForPerson(tx, actor, person, 'user.password_changed')
    })
    return { id, name }
  },
})

async function requireAccountToReset(db: Queryable, secret: string): Promise<Person> {
  const person = await findAccountToReset(db, secret)
  if (!person) throw new Refusal('FORBIDDEN', INVALID_RESET_LINK)
  return person
}

export async function replacePassword(
  tx: Queryable,
  { id }: Person,
  passwordHash: string,
  keptId?: string,
): Promise<void> {
  await tx.user.update({ where: { id }, data: { passwordHash } })
  await tx.session.deleteMany({ where: { userId: id, id: { not: keptId } } })
  await tx.oneTimeLink.deleteMany({ where: { userId: id } })
}
