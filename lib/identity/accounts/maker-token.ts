import { z } from 'zod'
import type { Actor } from '@/lib/identity/access/actor'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'

/** The token that is creating something. Revoking the token revokes what it created. */
export interface MakerToken {
  id: string
  name: string
  expiresAt: Date | null
}

/** How a token, a CI trust or a webhook stores its maker. */
interface MakerColumns {
  makerTokenId: string | null
  makerTokenName: string | null
}

export const makerTokenSchema = z
  .object({ id: z.string().nullable().describe('Null if that token has been revoked'), name: z.string() })
  .nullable()

/** Locks the actor's token until the transaction ends, so that a revocation finds what it made. Null for a person. */
export async function lockMakerToken(tx: Queryable, actor: Actor): Promise<MakerToken | null> {
  if (actor.type !== 'token') return null
  const [token] = await tx.$queryRaw<MakerToken[]>`
    SELECT id, name, expires_at AS "expiresAt" FROM api_tokens WHERE id = ${actor.id}::uuid FOR KEY SHARE`
  if (!token) throw new Refusal('UNAUTHENTICATED', 'This API token has been revoked. Use another.')
  return token
}

export function makerColumns(maker: MakerToken | null): MakerColumns {
  return { makerTokenId: maker?.id ?? null, makerTokenName: maker?.name ?? null }
}

export function makerTokenView({ makerTokenId, makerTokenName }: MakerColumns): z.output<typeof makerTokenSchema> {
  return makerTokenName === null ? null : { id: makerTokenId, name: makerTokenName }
}
