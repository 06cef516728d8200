import type { Context } from '@/lib/access/context'
import { batches } from '@/lib/core/batches'
import { given, sql, uuids } from '@/lib/db/sql'
import { runAfterHooks, runBeforeHooks, type StatusChange } from './status-hooks'

const BATCH_SIZE = 1_000

/** Asks the before hook about versions that are about to be published. Returns its objections, by version id. */
export async function vetVersions(
  ctx: Context,
  versionIds: string[],
  signal: AbortSignal,
): Promise<Map<string, string>> {
  const objections = new Map<string, string>()
  for (const batch of batches(versionIds, BATCH_SIZE)) {
    const changes = await ctx.db.sweep.$queryRaw<StatusChange[]>`
      SELECT c.path AS collection, v.document_id AS "documentId", v.id AS "versionId", v.path,
        v.status::text AS from, 'published' AS to
      FROM versions v JOIN documents d ON d.id = v.document_id JOIN collections c ON c.id = d.collection_id
      WHERE v.id = ANY(${uuids(batch)}) ORDER BY v.document_id`
    for (const [id, objection] of await runBeforeHooks(ctx, changes, signal)) objections.set(id, objection)
  }
  return objections
}

/** Tells the after hook of each page that a deployment published. */
export async function announceDeployment(ctx: Context, deploymentId: string): Promise<void> {
  if (!ctx.config.hooks.afterStatusChange) return
  let after: string | undefined
  do {
    const changes = await ctx.db.sweep.$queryRaw<StatusChange[]>`
      SELECT c.path AS collection, p.document_id AS "documentId", p.version_id AS "versionId", p.path,
        p.from_status::text AS from, 'published' AS to
      FROM deployment_pages p JOIN collections c ON c.id = p.collection_id
      WHERE p.deployment_id = ${deploymentId}::uuid AND ${given(after, (id) => sql`p.document_id > ${id}::uuid`)}
      ORDER BY p.document_id LIMIT ${BATCH_SIZE}`
    await runAfterHooks(ctx, changes)
    after = changes[BATCH_SIZE - 1]?.documentId
  } while (after)
}
