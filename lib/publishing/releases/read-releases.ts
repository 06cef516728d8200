import { goesOut, isArmed, isOverdue, isPaused, waitsForBuild } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { fragment, iso, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { isUuid } from '@/lib/platform/schemas'
import { hasOwnFailure } from '@/lib/publishing/deployments/fail-pages'
import { releaseWantsApproval, textRequester } from '@/lib/publishing/schedules/approval-sql'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { CAUSES_OF_TIME } from '@/lib/publishing/schedules/suspend-schedules'
import { findAwaitedChange, type AwaitedChange } from './awaited-change'
import {
  isVisibleRelease,
  itemCollectionIds,
  noSuchRelease,
  foundReleaseColumns,
  whyNotOwnRelease,
  type FoundRelease,
} from './find-release'
import { countProblems, type Readiness } from './readiness'
import { releaseActions } from './release-actions'
import { releaseSummarySchema, type ReleaseSummary, type ReleaseView } from './release-view'
import { countWarned } from './warnings'

type Row = Omit<ReleaseSummary, 'actions' | 'accepts' | 'hasMore'> &
  FoundRelease & {
    /** Some text waits for a second person, and some of that is not the actor's own. */
    hasUnread: boolean
    mayRead: boolean
    hasOwnUnread: boolean
    isOwnTime: boolean
  }

/** What a caller who may publish none of a release is told in place of all that bears on its time. */
const WITHOUT_TIME = {
  note: null,
  publishAt: null,
  timeZone: null,
  atOnce: false,
  notAfter: null,
  overdue: false,
  paused: false,
  waitsForBuild: false,
  scheduledBy: null,
  lastAuthorizedBy: null,
  suspension: null,
  attempts: 0,
  lastError: null,
  retryAt: null,
}

function readRows(db: Queryable, ctx: Context, ids: string[]): Promise<Row[]> {
  const mine = uuids(itemCollectionIds(ctx))
  const publishable = uuids(collectionIdsWhereMay(ctx, 'publish'))
  // Each figure has a scan of its own, which an index alone answers.
  const items = sql`schedules s WHERE release_id = r.id AND collection_id = ANY(${mine})`
  const isOwnText = sql`${textRequester('s')}->>'userId' IS NOT DISTINCT FROM ${ctx.actor.userId}`
  const namesPage = sql`(r.suspension->>'collectionId')::uuid = ANY(${mine}) AND r.suspension->>'cause' <> ALL(${CAUSES_OF_TIME})`
  return db.$queryRaw`
    SELECT ${foundReleaseColumns('r', ctx)}, r.note, CASE WHEN r.due_at IS NOT NULL THEN r.time_zone END AS "timeZone",
      r.trigger = 'ready' AS "atOnce", ${iso(sql`r.not_after`)} AS "notAfter",
      coalesce(d.status NOT IN ('live', 'superseded'), ${isOverdue('one')}, FALSE) AS overdue,
      (${isArmed('one')} AND ${isPaused('one')}) IS TRUE AS paused,
      coalesce(d.status IN ('queued', 'building', 'waiting'), ${waitsForBuild('one')}, FALSE) AS "waitsForBuild",
      (SELECT count(*)::int FROM ${items}) + coalesce((SELECT sum(pages)::int FROM deployment_counts WHERE deployment_id = d.id AND collection_id = ANY(${mine})), 0) AS "itemCount",
      (SELECT count(*)::int FROM ${items} AND version_id IS NULL) + (SELECT count(*)::int FROM deployment_pages
        WHERE deployment_id = d.id AND version_id IS NULL AND collection_id = ANY(${mine})) AS removals,
      CASE WHEN d.status <> 'superseded' THEN d.id WHEN one.collection_id = ANY(${publishable}) THEN one.deployment_id END AS "deploymentId",
      ${iso(sql`d.live_at`)} AS "liveAt", EXISTS (SELECT FROM deployments WHERE reverts_id = d.id AND status = 'live') AS undone,
      r.created_by - 'userId' AS "createdBy", ${iso(sql`r.created_at`)} AS "createdAt", r.scheduled_by - 'userId' AS "scheduledBy",
      r.authorized_by - 'userId' AS "lastAuthorizedBy",
      CASE WHEN r.suspension IS NOT NULL THEN jsonb_build_object('reason', r.suspension->'reason', 'by', (r.suspension->'by') - 'userId',
        'at', r.suspension->'at', 'documentId', CASE WHEN ${namesPage} THEN r.suspension->'documentId' END,
        'title', CASE WHEN ${namesPage} THEN r.suspension->'title' END) END AS suspension,
      coalesce(one.attempts, 0) AS attempts, coalesce(d.error, (SELECT min(last_error) FROM ${items}
        AND one.last_error IS NOT NULL AND ${hasOwnFailure('s')} AND collection_id = ANY(${publishable})), one.last_error) AS "lastError",
      ${iso(sql`CASE WHEN ${goesOut('one')} THEN nullif(one.ready_at, one.due_at) END`)} AS "retryAt",
      ${releaseWantsApproval('r')} AS "requireSecondApprover", unread.*,
      one.authorized_by->>'userId' IS NOT DISTINCT FROM ${ctx.actor.userId} AS "isOwnTime"
    FROM unnest(${uuids(ids)}) WITH ORDINALITY AS wanted(id, place) JOIN releases r USING (id)
    LEFT JOIN deployments d ON d.id = r.deployment_id
    LEFT JOIN LATERAL (
      SELECT * FROM schedules WHERE release_id = r.id AND collection_id = (
        SELECT id FROM unnest(release_collections(r.id)) c(id) WHERE id = ANY(${mine}) ORDER BY id LIMIT 1) LIMIT 1
    ) one ON TRUE
    CROSS JOIN LATERAL (
      SELECT count(*) > 0 AS "hasUnread", bool_or(NOT ${isOwnText}) IS TRUE AS "mayRead", bool_or(${isOwnText}) IS TRUE AS "hasOwnUnread"
      FROM ${items} AND state = 'needs_approval' AND text_accepted_by IS NULL
    ) unread
    WHERE ${isVisibleRelease('r', ctx)} ORDER BY wanted.place`
}

/** What the actor's approval would accept. A release is armed once all of its text, and then its time, is accepted. */
function acceptsOf(row: Row): ReleaseSummary['accepts'] {
  const { state, requireSecondApprover, hasUnread, mayRead, hasOwnUnread, isOwnTime } = row
  if (state !== 'needs_approval') return null
  if (requireSecondApprover && (hasOwnUnread || isOwnTime)) return mayRead ? 'text' : 'nothing'
  return hasUnread ? 'both' : 'time'
}

function present(ctx: Context, row: Row, readiness?: Readiness, awaited?: AwaitedChange): ReleaseSummary {
  const { collectionIds, state } = row
  const mine = itemCollectionIds(ctx)
  const accepts = whyNotOwnRelease(ctx, row) && state === 'needs_approval' ? 'nothing' : acceptsOf(row)
  return releaseSummarySchema.parse({
    ...row,
    ...(!row.seesTime && WITHOUT_TIME),
    accepts,
    hasMore: collectionIds.some((id) => !mine.includes(id)),
    actions: releaseActions(ctx, { ...row, accepts, awaited }, readiness),
  })
}

/** Presents those of these releases that the actor may know of, in the order given, without their readiness. */
export async function readReleaseSummaries(db: Queryable, ctx: Context, ids: string[]): Promise<ReleaseSummary[]> {
  return (await readRows(db, ctx, ids)).map((row) => present(ctx, row))
}

/** Presents those of these releases that the actor may know of, in the order given. */
export async function readReleases(db: Queryable, ctx: Context, ids: string[]): Promise<ReleaseView[]> {
  const mine = itemCollectionIds(ctx)
  const views: ReleaseView[] = []
  for (const row of await readRows(db, ctx, ids)) {
    const whole = await countProblems(db, ofRelease(row.id))
    const visible = fragment((s) => sql`${ofRelease(row.id)(s)} AND ${s}.collection_id = ANY(${uuids(mine)})`)
    const readiness = {
      ...(row.collectionIds.every((id) => mine.includes(id)) ? whole : await countProblems(db, visible)),
      warned: row.isApplied || row.itemCount === 0 ? 0 : await countWarned(db, ctx, row, visible),
    }
    const awaited = await findAwaitedChange(db, row.id)
    views.push({ ...present(ctx, row, readiness, awaited), ready: row.itemCount > 0 && whole.blocked === 0, readiness })
  }
  return views
}

export async function readRelease(db: Queryable, ctx: Context, id: string): Promise<ReleaseView> {
  const [release] = await readReleases(db, ctx, [id].filter(isUuid))
  if (!release) throw noSuchRelease()
  return release
}
