import { goesOut } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { ifGiven, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { versionConcerned } from '@/lib/publishing/schedules/schedule-sql'

/** The collections in which the actor may see the deployment `d`. Until it is live, it reveals a pending slot. */
function visibleCollections(ctx: Context): Sql {
  const [readable, publishable] = [collectionIdsWhereMay(ctx, 'read'), collectionIdsWhereMay(ctx, 'publish')]
  return sql`CASE WHEN d.status = 'live' THEN ${uuids([...readable, ...publishable])} ELSE ${uuids(publishable)} END`
}

export function visibleCounts(ctx: Context): Sql {
  return sql`deployment_counts WHERE deployment_id = d.id AND collection_id = ANY(${visibleCollections(ctx)})`
}

export function visibleDeployments(ctx: Context): Sql {
  return sql`deployments d WHERE d.workspace_id = ${ctx.workspace.id}::uuid AND EXISTS (SELECT FROM ${visibleCounts(ctx)})`
}

/** The schedules `s` that the deployment `d` has yet to publish. */
export const PENDING_SCHEDULES = sql`
  schedules s WHERE d.status <> 'live' AND d.applied_at IS NULL AND s.workspace_id = d.workspace_id
    AND (s.deployment_id = d.id OR (
      d.status IN ('building', 'waiting') AND ${goesOut('s')} AND s.deployment_id IS NULL AND s.due_at <= d.planned_at))`

/** What a row of `deployment_pages` did to its page. */
export const PAGE_CHANGE = sql`
  CASE WHEN version_id IS NULL THEN 'removed' WHEN previous_version_id IS NULL THEN 'added' ELSE 'updated' END`

/** The pages of the deployment `d` that the actor may see: those it changed, or those it has yet to. */
export function visiblePages(ctx: Context, only?: 'published' | 'removed'): Sql {
  const wanted = ifGiven(only, (kind) => (kind === 'removed' ? sql`version_id IS NULL` : sql`version_id IS NOT NULL`))
  return sql`
    SELECT * FROM (
      SELECT document_id, collection_id, title, path, NULL AS error,
        ${PAGE_CHANGE} AS change
      FROM deployment_pages WHERE deployment_id = d.id AND ${wanted}
      UNION ALL
      SELECT s.document_id, s.collection_id, v.title, v.path, s.last_error,
        CASE WHEN s.version_id IS NULL THEN 'pending_removal' ELSE 'pending' END
      FROM (SELECT s.* FROM ${PENDING_SCHEDULES} AND ${wanted}) s, LATERAL (SELECT * FROM versions WHERE id = ${versionConcerned('s')} LIMIT 1) v
    ) page WHERE collection_id = ANY(${visibleCollections(ctx)})`
}

/** How many of those pages come down. */
export function countRemovals(ctx: Context): Sql {
  return sql`CASE d.badge WHEN 'Removal' THEN (SELECT sum(pages)::int FROM ${visibleCounts(ctx)})
    ELSE (SELECT count(*)::int FROM (${visiblePages(ctx, 'removed')}) removed) END`
}

/** The first few of those that go live, or of those that come down. One that only removes is not searched for the former. */
export function firstPages(ctx: Context, kind: 'published' | 'removed', limit: number): Sql {
  return sql`(${visiblePages(ctx, kind)} AND (${kind === 'removed'} OR d.badge <> 'Removal') LIMIT ${limit}) named`
}
