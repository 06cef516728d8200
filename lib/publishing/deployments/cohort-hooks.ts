import type { Context } from '@/lib/identity/access/context'
import { batches } from '@/lib/platform/batches'
import { fragment, ifGiven, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { runAfterHooks, runBeforeHooks, type StatusChange } from './status-hooks'

const BATCH_SIZE = 1_000

/** The status that a document's live version is left in when its page is unpublished. */
const statusOnceUnpublished = fragment(
  (d, versionId: Sql) => sql`CASE WHEN ${versionId} = ${d}.current_version_id THEN 'draft' ELSE 'archived' END`,
)

/**
 * Asks the before hook about a cohort's targets: the versions that it publishes, and the documents that it unpublishes.
 * Gives the hook's objections, by target id.
 */
export async function runBeforeHooksOnTargets(
  db: Queryable,
  ctx: Context,
  targetIds: string[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const objections = new Map<string, string>()
  if (!ctx.config.hooks.beforeStatusChange) return objections
  for (const batch of batches(targetIds, BATCH_SIZE)) {
    const changes = await db.$queryRaw<StatusChange[]>`
      SELECT c.path AS collection, v.document_id AS "documentId", v.id AS "versionId", v.path, v.status::text AS from,
        CASE WHEN removes THEN ${statusOnceUnpublished('d', sql`v.id`)} ELSE 'published' END AS to
      FROM (
        SELECT unnest(${uuids(batch)}), FALSE
        UNION ALL SELECT version_id, TRUE FROM live_pages WHERE document_id = ANY(${uuids(batch)})
      ) target(id, removes)
      JOIN versions v USING (id) JOIN documents d ON d.id = v.document_id JOIN collections c ON c.id = d.collection_id
      ORDER BY v.document_id`
    const found = await runBeforeHooks(ctx, changes, signal)
    for (const { documentId, versionId, to } of changes) {
      const objection = found.get(versionId)
      if (objection) objections.set(to === 'published' ? versionId : documentId, objection)
    }
  }
  return objections
}

/** Tells the after hook of each page that a deployment published or unpublished. */
export async function runAfterHooksOnDeployment(db: Queryable, ctx: Context, deploymentId: string): Promise<void> {
  if (!ctx.config.hooks.afterStatusChange) return
  let after: string | undefined
  do {
    const changes = await db.$queryRaw<StatusChange[]>`
      SELECT c.path AS collection, p.document_id AS "documentId", v.id AS "versionId", p.path, p.from_status::text AS from,
        CASE WHEN p.version_id IS NULL THEN ${statusOnceUnpublished('d', sql`v.id`)} ELSE 'published' END AS to
      FROM deployment_pages p JOIN collections c ON c.id = p.collection_id LEFT JOIN documents d ON d.id = p.document_id,
        coalesce(p.version_id, p.previous_version_id) v(id)
      WHERE p.deployment_id = ${deploymentId}::uuid AND ${ifGiven(after, (id) => sql`p.document_id > ${id}::uuid`)}
      ORDER BY p.document_id LIMIT ${BATCH_SIZE}`
    await runAfterHooks(ctx, changes)
    after = changes[BATCH_SIZE - 1]?.documentId
  } while (after)
}
