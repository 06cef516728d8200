import type { Context } from '@/lib/access/context'
import { expiryOf } from '@/lib/accounts/expiry'
import { Refusal } from '@/lib/core/refusal'
import { outsideUrlSchema, requireHttps } from '@/lib/outside/fetch-outside'
import { requireMayDirect } from './may-direct'

export const addressSchema = outsideUrlSchema.refine((url) => {
  const { username, password } = URL.parse(url) ?? {}
  return !username && !password
}, 'Take the user name and password out of the address. The receiver can check the signature, or a token in the query.')

/** Whether the address is private is left to each connection, since what a name resolves to can change. */
export async function requireMaySendTo(ctx: Context, url: string): Promise<void> {
  requireMayDirect(ctx)
  if (await expiryOf(ctx.db.client, ctx.actor)) {
    throw new Refusal('FORBIDDEN', 'A webhook would outlast this token, which expires. Use Settings instead.')
  }
  requireHttps(ctx.settings, url)
}
