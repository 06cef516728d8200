import { z } from 'zod'
import { abilitySchema } from '@/lib/identity/access/abilities'
import { operation } from '@/lib/identity/access/operation'
import { requireMayGrant } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { instantSchema, listSchema, nameSchema } from '@/lib/platform/schemas'
import { requireFutureExpiry } from '@/lib/platform/time/time-input'
import { TOKEN_RELATIONS, tokenView, tokenViewSchema, type TokenView } from './list-tokens'
import { lockMakerToken, makerColumns } from './maker-token'
import { hashSecret, newSecret } from './secrets'

/** Lets people and secret scanners recognize a token. */
const TOKEN_PREFIX = 'presstime_'

/** Creates a token with no more abilities than the actor has. A token made by another token is revoked along with it. */
export const createToken = operation({
  input: z.strictObject({
    name: nameSchema,
    abilities: listSchema(abilitySchema, LIMITS.tokenAbilities),
    expiresAt: instantSchema.nullish().describe('Unless given, it lasts as long as whatever creates it'),
  }),
  output: tokenViewSchema.extend({ token: z.string().describe('The secret, given this once') }),
  http: { method: 'POST', path: '/tokens', summary: 'Create an API token', status: 201 },
  desk: 'action',
  async run(ctx, input): Promise<TokenView & { token: string }> {
    const ownerId = ctx.actor.userId
    if (!ownerId) throw new Refusal('FORBIDDEN', 'Only a member, or a token of theirs, may create a token.')
    const { name } = input
    const abilities = [...new Set(input.abilities)]
    requireMayGrant(ctx, abilities)

    const token = TOKEN_PREFIX + newSecret()
    return ctx.db.transaction(async (tx) => {
      const maker = await lockMakerToken(tx, ctx.actor)
      const expiresAt = await expiryFor(tx, maker?.expiresAt ?? null, input.expiresAt)
      const created = await tx.apiToken.create({
        data: {
          workspaceId: ctx.workspace.id,
          ownerId,
          name,
          abilities,
          expiresAt,
          secretHash: hashSecret(token),
          ...makerColumns(maker),
        },
        include: TOKEN_RELATIONS,
      })
      await recordEvent(tx, ctx, {
        action: 'token.created',
        details: { tokenId: created.id, name, abilities, expiresAt },
      })
      return { ...tokenView(created), token }
    })
  },
})

async function expiryFor(db: Queryable, latest: Date | null, asked: string | null | undefined): Promise<Date | null> {
  if (!asked) return latest
  const expiresAt = new Date(asked)
  requireFutureExpiry(expiresAt, await databaseNow(db))
  if (latest && expiresAt > latest) {
    throw new Refusal('FORBIDDEN', `A token cannot make one that outlasts it. Use ${latest.toISOString()} or earlier.`)
  }
  return expiresAt
}
