import { offeredVersion } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { batches } from '@/lib/platform/batches'
import { fragment, ifGiven, jsonb, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import type { Target } from '@/lib/publishing/schedules/targets'
import { runAfterHooks, runBeforeHooks, type StatusChange } from './status-hooks'

const BATCH_SIZE = 1_000

/** The status that a document's live version is left in when its page is unpublished. */
const statusOnceUnpublished = fragment(
  (d, versionId: Sql) => sql`CASE WHEN ${versionId} = ${d}.current_version_id THEN 'draft' ELSE 'archived' END`,
)

/** Asks the before hook about the schedules with these target ids. Gives its objections, by target id. */
export function runBeforeHooksOnTargets(
  db: Queryable,
  ctx: Context,
  targetIds: string[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const select = (batch: string[]): Sql =>
    sql`SELECT target_id, document_id, ${offeredVersion('s')} FROM schedules s WHERE ${ofTargets(batch)('s')}`
  return askBeforeHook(db, ctx, batches(targetIds, BATCH_SIZE), select, signal)
}

/** Asks the before hook about changes that have no schedule. Gives its objections, by document id. */
export function runBeforeHooksOnPages(db: Queryable, ctx: Context, pages: Target[]): Promise<Map<string, string>> {
  const select = (batch: Target[]): Sql =>
    sql`SELECT id, id, "versionId" FROM jsonb_to_recordset(${jsonb(batch)}) AS page(id uuid, "versionId" uuid)`
  return askBeforeHook(db, ctx, batches(pages, BATCH_SIZE), select)
}

/** `select` gives a key, a document and a version for each of a batch. Without a version, the live page comes down. */
async function askBeforeHook<Batch>(
  db: Queryable,
  ctx: Context,
  all: Iterable<Batch>,
  select: (batch: Batch) => Sql,
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const objections = new Map<string, string>()
  if (!ctx.config.hooks.beforeStatusChange) return objections
  for (const batch of all) {
    const asked = await db.$queryRaw<{ key: string; change: StatusChange }[]>`
      SELECT key, json_build_object('collection', c.path, 'documentId', d.id, 'versionId', v.id, 'path', v.path, 'from', v.status,
        'to', CASE WHEN target.version_id IS NULL THEN ${statusOnceUnpublished('d', sql`v.id`)} ELSE 'published' END) AS change
      FROM (${select(batch)}) target(key, document_id, version_id)
      JOIN versions v ON v.id = coalesce(target.version_id, (SELECT version_id FROM live_pages WHERE document_id = target.document_id))
      JOIN documents d ON d.id = target.document_id JOIN collections c ON c.id = d.collection_id
      ORDER BY d.id`
    const found = await runBeforeHooks(
      ctx,
      asked.map(({ change }) => change),
      signal,
    )
    for (const { key, change } of asked) {
      const objection = found.get(change.versionId)
      if (objection) objections.set(key, objection)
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
