import { z } from 'zod'
import type { Actor } from '@/lib/identity/access/actor'
import { operation } from '@/lib/identity/access/operation'
import { recordEvents } from '@/lib/identity/audit/record'
import { sql, uuids, type Prisma, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isUuid } from '@/lib/platform/schemas'
import { TOKEN_RELATIONS, tokensInReach, tokenView, tokenViewSchema, type TokenView } from './list-tokens'

/** Revokes a token and all that it made, from the next request on. What it scheduled stays armed. */
export const revokeToken = operation({
  input: z.strictObject({ tokenId: idSchema }),
  output: tokenViewSchema,
  http: {
    method: 'DELETE',
    path: '/tokens/{tokenId}',
    summary: 'Revoke an API token',
    description: 'What the token made ends with it.',
  },
  desk: 'action',
  async run(ctx, { tokenId }): Promise<TokenView> {
    if (!isUuid(tokenId)) throw noSuchToken()
    return ctx.db.transaction(async (tx) => {
      const where = { AND: [{ id: tokenId }, tokensInReach(ctx)] }
      const token = await tx.apiToken.findFirst({ where, include: TOKEN_RELATIONS })
      if (!token || (await revokeTokens(tx, ctx.actor, where, ctx.workspace.id)) === 0) throw noSuchToken()
      return tokenView(token)
    })
  },
})

/**
 * Deletes tokens, and gives how many still existed. The delete cascades to all that they made. Each token and CI trust
 * gets an event in its own workspace, and a site-wide token in `workspaceId`.
 */
export async function revokeTokens(
  tx: Queryable,
  actor: Actor,
  where: Prisma.ApiTokenWhereInput,
  workspaceId?: string,
): Promise<number> {
  const ids = (await tx.apiToken.findMany({ where, select: { id: true } })).map(({ id }) => id)
  await tx.$executeRaw`SELECT FROM api_tokens WHERE id = ANY(${uuids(ids)}) ORDER BY id FOR UPDATE`
  const withChain = sql`
    WITH RECURSIVE chain AS (
      SELECT id, name, coalesce(workspace_id, ${workspaceId ?? null}::uuid) AS workspace_id
      FROM api_tokens WHERE id = ANY(${uuids(ids)})
      UNION SELECT made.id, made.name, made.workspace_id FROM api_tokens made JOIN chain ON made.maker_token_id = chain.id
    ), ended AS (
      SELECT 'token.revoked' AS action, workspace_id, jsonb_build_object('tokenId', id, 'name', name) AS details FROM chain
      UNION ALL SELECT 'ci_trust.revoked', workspace_id, jsonb_build_object('trustId', id, 'name', name)
      FROM ci_trusts WHERE maker_token_id IN (SELECT id FROM chain)
    )`
  const groups = await tx.$queryRaw<{ action: 'token.revoked' | 'ci_trust.revoked'; id: string }[]>`
    ${withChain} SELECT DISTINCT action, workspace_id AS id FROM ended WHERE workspace_id IS NOT NULL`
  for (const { action, id } of groups) {
    const rows = sql`${withChain}
      SELECT ${uuids([])}, NULL::uuid, NULL::text, details FROM ended WHERE action = ${action} AND workspace_id = ${id}::uuid`
    await tx.$executeRaw(recordEvents({ actor, workspace: { id } }, action, rows))
  }
  return (await tx.apiToken.deleteMany({ where: { id: { in: ids } } })).count
}

function noSuchToken(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such token, or it is not yours to revoke. Check its id.')
}
