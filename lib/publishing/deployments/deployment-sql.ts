import { goesOut, isArmed } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { fragment, ifGiven, sql, uuids } from '@/lib/platform/db/sql'
import { isVisibleRelease } from '@/lib/publishing/releases/find-release'
import { versionConcerned } from '@/lib/publishing/schedules/schedule-sql'

export type Badge = 'Pages' | 'Removal'

type PageKind = 'published' | 'removed'

/** Whether a deployment may yet change. As a list of statuses, it can use their index. */
export const isUnfinished = fragment((d) => sql`${d}.status IN ('queued', 'building', 'waiting', 'failed')`)

/** Whether a deployment is one of the workspace's that the database has applied, and its built site has yet to serve. */
export const isUnserved = fragment(
  (d, { workspace }: Context) =>
    sql`${d}.workspace_id = ${workspace.id}::uuid AND ${d}.applied_at IS NOT NULL AND ${isUnfinished(d)}`,
)

/** Whether a built site has failed to serve a deployment that the database has applied. */
export const hasFailedToServe = fragment((d) => sql`(${d}.status = 'failed' AND ${d}.applied_at IS NOT NULL)`)

/** Whether a deployment is in a build that is under way, or decided. */
export const isInActiveBuild = fragment(
  (d) => sql`EXISTS (SELECT FROM builds WHERE id = ${d}.build_id AND state NOT IN ('failed', 'superseded', 'live'))`,
)

export const isInDecidedBuild = fragment(
  (d) => sql`EXISTS (SELECT FROM builds WHERE id = ${d}.build_id AND state = 'decided')`,
)

/** Whether a schedule is still armed for an attempt's instant. `IS TRUE` keeps the planner on the index of the target ids. */
export const isStillArmed = fragment(
  (s, instant: Date) => sql`(${goesOut(s)} AND ${s}.due_at <= ${instant}::timestamp) IS TRUE`,
)

/**
 * The schedules that a deployment has yet to carry out: those that name it, which are an undo's or have failed under it
 * and are in no release that is held, and the targets of its attempt that are still armed. The subquery is hashed once, where `= ANY` would search the array
 * for each schedule.
 */
export const pendingSchedules = fragment(
  (d) => sql`(
    SELECT * FROM schedules s WHERE ${d}.status <> 'live' AND ${d}.applied_at IS NULL AND s.workspace_id = ${d}.workspace_id
      AND (s.deployment_id = ${d}.id AND (s.kind IS NOT NULL OR ${isArmed('s')}) OR (
        ${d}.status IN ('building', 'waiting') AND ${goesOut('s')} AND s.deployment_id IS NULL
        AND s.due_at <= ${d}.instant AND s.target_id IN (SELECT unnest(${d}.target_ids)))))`,
)

/** The badge for a group of schedules, or of a deployment's pages. An aggregate. */
export const badgeOfGroup = fragment(
  (row) => sql`CASE WHEN count(${row}.version_id) = 0 THEN 'Removal' ELSE 'Pages' END`,
)

/** What a row of `deployment_pages` did to its page. */
export const pageChange = fragment(
  (p) => sql`CASE WHEN ${p}.version_id IS NULL THEN 'removed'
    WHEN ${p}.previous_version_id IS NULL THEN 'added' ELSE 'updated' END`,
)

/** The collections in which the actor may see a deployment. Until it is live it reveals a pending slot, so only publishers may. */
const visibleCollectionIds = fragment((d, ctx: Context) => {
  const [readable, publishable] = [collectionIdsWhereMay(ctx, 'read'), collectionIdsWhereMay(ctx, 'publish')]
  return sql`CASE WHEN ${d}.status = 'live' THEN ${uuids([...readable, ...publishable])} ELSE ${uuids(publishable)} END`
})

export const isVisibleDeployment = fragment(
  (d, ctx: Context) => sql`${d}.workspace_id = ${ctx.workspace.id}::uuid AND EXISTS (
    SELECT FROM deployment_counts WHERE deployment_id = ${d}.id AND collection_id = ANY(${visibleCollectionIds(d, ctx)}))`,
)

/** The id and the name of the release that a deployment carries, as JSON. Null if there is none that the actor may know of. */
export const visibleRelease = fragment(
  (d, ctx: Context) => sql`(SELECT json_build_object('id', r.id, 'name', r.name) FROM releases r
    WHERE r.id = ${d}.release_id AND ${isVisibleRelease('r', ctx)})`,
)

export const visiblePageCount = fragment(
  (d, ctx: Context) => sql`(SELECT sum(pages)::int FROM deployment_counts
    WHERE deployment_id = ${d}.id AND collection_id = ANY(${visibleCollectionIds(d, ctx)}))`,
)

/** A deployment's pages that the actor may see: those that it changed, or those that it has yet to. */
export const visiblePages = fragment((d, ctx: Context, only?: PageKind) => {
  const isWanted = fragment((row) =>
    ifGiven(only, (kind) => sql`${row}.version_id ${kind === 'removed' ? sql`IS NULL` : sql`IS NOT NULL`}`),
  )
  return sql`(
    SELECT * FROM (
      SELECT document_id, collection_id, title, path, NULL AS error, ${pageChange('p')} AS change
      FROM deployment_pages p WHERE deployment_id = ${d}.id AND ${isWanted('p')}
      UNION ALL
      SELECT s.document_id, s.collection_id, v.title, v.path, s.last_error,
        CASE WHEN s.version_id IS NULL THEN 'pending_removal' ELSE 'pending' END
      FROM ${pendingSchedules(d)} s, LATERAL (SELECT * FROM versions WHERE id = ${versionConcerned('s')} LIMIT 1) v
      WHERE ${isWanted('s')}
    ) page WHERE collection_id = ANY(${visibleCollectionIds(d, ctx)}))`
})

/** How many of a deployment's visible pages it unpublishes. */
export const visibleRemovalCount = fragment(
  (d, ctx: Context) => sql`CASE ${d}.badge WHEN 'Removal' THEN ${visiblePageCount(d, ctx)}
    ELSE (SELECT count(*)::int FROM ${visiblePages(d, ctx, 'removed')} removed) END`,
)

/** A deployment's first few visible pages of one kind. A Removal publishes none, and so is not searched for any. */
export const firstVisiblePages = fragment(
  (d, ctx: Context, kind: PageKind, limit: number) => sql`(
    SELECT * FROM ${visiblePages(d, ctx, kind)} page WHERE ${kind === 'removed'} OR ${d}.badge <> 'Removal' LIMIT ${limit})`,
)
