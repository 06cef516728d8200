import { z } from 'zod'
import { abilitySchema } from '@/lib/access/abilities'
import type { Context } from '@/lib/access/context'
import { requireHeld } from '@/lib/access/permissions'
import { record } from '@/lib/audit/record'
import { LIMITS } from '@/lib/core/limits'
import { Refusal } from '@/lib/core/refusal'
import { listSchema, nameSchema } from '@/lib/core/schemas'
import { tokenView, WITH_OWNER, type TokenView } from './list-tokens'
import { hashSecret, newSecret } from './secrets'

/** Lets people and secret scanners recognize a token. */
const TOKEN_PREFIX = 'presstime_'

export const createTokenSchema = z.strictObject({
  name: nameSchema,
  abilities: listSchema(abilitySchema, LIMITS.tokenAbilities),
})

export type CreateTokenInput = z.output<typeof createTokenSchema>

/** Any member may make a token that holds no more than they do. Its secret is given this once. */
export async function createToken(ctx: Context, input: CreateTokenInput): Promise<TokenView & { token: string }> {
  const ownerId = ctx.actor.userId
  if (!ownerId) throw new Refusal('FORBIDDEN', 'Only a member, or a token of theirs, may create a token.')
  const { name } = input
  const abilities = [...new Set(input.abilities)]
  requireHeld(ctx, abilities)

  const token = TOKEN_PREFIX + newSecret()
  return ctx.db.transaction(async (tx) => {
    const created = await tx.apiToken.create({
      data: { workspaceId: ctx.workspace.id, ownerId, name, abilities, secretHash: hashSecret(token) },
      include: WITH_OWNER,
    })
    await record(tx, ctx, { action: 'token.created', details: { tokenId: created.id, name, abilities } })
    return { ...tokenView(created), token }
  })
}
