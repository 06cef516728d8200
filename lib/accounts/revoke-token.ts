import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { record } from '@/lib/audit/record'
import { Refusal } from '@/lib/core/refusal'
import { idSchema, isUuid } from '@/lib/core/schemas'
import { tokensInReach, tokenView, WITH_OWNER, type TokenView } from './list-tokens'

export const revokeTokenSchema = z.strictObject({ tokenId: idSchema })

export type RevokeTokenInput = z.output<typeof revokeTokenSchema>

/** The token fails from its next request. What it scheduled stays armed. */
export async function revokeToken(ctx: Context, { tokenId }: RevokeTokenInput): Promise<TokenView> {
  if (!isUuid(tokenId)) throw noSuchToken()
  return ctx.db.transaction(async (tx) => {
    const where = { AND: [{ id: tokenId }, tokensInReach(ctx)] }
    const token = await tx.apiToken.findFirst({ where, include: WITH_OWNER })
    const { count } = await tx.apiToken.deleteMany({ where })
    if (!token || count === 0) throw noSuchToken()
    await record(tx, ctx, { action: 'token.revoked', details: { tokenId, name: token.name } })
    return tokenView(token)
  })
}

function noSuchToken(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such token, or it is not yours to revoke. Check its id.')
}
