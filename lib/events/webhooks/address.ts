import type { Context } from '@/lib/identity/access/context'
import type { MakerToken } from '@/lib/identity/accounts/maker-token'
import { outsideUrlSchema, requireHttps } from '@/lib/platform/fetch-outside'
import { Refusal } from '@/lib/platform/refusal'
import { requireMayDirect } from './may-direct'

export const addressSchema = outsideUrlSchema.refine((url) => {
  const { username, password } = URL.parse(url) ?? {}
  return !username && !password
}, 'Take the user name and password out of the address. The receiver can check the signature, or a token in the query.')

/** Whether the address is private is left to each connection, since what a name resolves to can change. */
export function requireMaySendTo(ctx: Context, url: string): void {
  requireMayDirect(ctx)
  requireHttps(ctx.settings, url)
}

/** A webhook is turned off when the token that set its address is revoked, and nothing would do so at an expiry. */
export function requireLasting(maker: MakerToken | null): void {
  if (!maker?.expiresAt) return
  throw new Refusal('FORBIDDEN', 'A webhook would outlast this token, which expires. Use Settings instead.')
}
