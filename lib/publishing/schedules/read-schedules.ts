import type { ScheduleKind, ScheduleState } from '@/lib/content/documents/pending'
import { isKept, isOverdue, isPaused, revertsIdOf, waitsForBuild } from '@/lib/content/documents/schedule-progress'
import type { Status } from '@/lib/content/documents/status'
import { hasChangedBase, offeredBase, takesDraft } from '@/lib/content/documents/timeline-sql'
import { readOmissions } from '@/lib/content/markdown/read-omissions'
import { collectionJson, type Collection, type Context } from '@/lib/identity/access/context'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { ifGiven, iso, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { approvalJson, isOwnRequest } from './approval-sql'
import { actionsOf } from './available-actions'
import { whyBlocked } from './obstacles'
import { isIdleTakedown, versionConcerned } from './schedule-sql'
import type { ScheduleView } from './schedule-view'
import { whySchedulingOff } from './scheduling-off'
import { waitsFor } from './waits-for'

type Row = Omit<
  ScheduleView,
  'collection' | 'collectionName' | 'requireSecondApprover' | 'blocker' | 'keepBlocker' | 'actions' | 'omissions'
> & {
  /** Read here, and not from the context, whose rules date from before the caller's locks. */
  rules: Collection
  authorizedStatus: Status
  correctionWaits: boolean
  /** The version that would go out. Null for a takedown. */
  goingId: string | null
  takedownState: ScheduleState | null
}

/** Presents the schedules of documents that the caller has already found the actor may publish, earliest first. */
export async function readSchedules(
  db: Queryable,
  ctx: Context,
  documentIds: string[],
  kind?: ScheduleKind,
): Promise<ScheduleView[]> {
  const armsCurrent = takesDraft('s')
  // Covers all that a person weighs before acting on a schedule. A failed attempt changes none of it.
  const fingerprint = sql`left(encode(sha256(convert_to(concat_ws(' ', s.kind, s.target_id, s.state, s.pins_draft, s.previous_id,
    ${iso(sql`s.due_at`)}, ${iso(sql`s.authorized_at`)}), 'UTF8')), 'hex'), 16)`
  const rows = await db.$queryRaw<Row[]>`
    SELECT s.document_id AS "documentId", s.kind::text, s.version_id IS NULL AS removes, authorized.id AS "versionId",
      authorized.number AS "versionNumber", ${isKept('s')} AS kept, s.state::text, ${isOwnRequest('s', ctx)} AS "ownRequest",
      ${approvalJson('s', ctx)} AS approval, ${isPaused('s')} AS paused, ${isOverdue('s')} AS overdue, ${waitsForBuild('s')} AS "waitsForBuild",
      ${iso(sql`s.due_at`)} AS "publishAt", CASE s.kind WHEN 'unpublish' THEN ${iso(sql`s.due_at`)} END AS "unpublishAt",
      s.time_zone AS "timeZone", s.backdated, s.redate, s.trigger = 'ready' AS "atOnce", ${isIdleTakedown('s')} AS idle,
      ${iso(sql`CASE WHEN live.id IS NULL THEN d.former_published_at END`)} AS "formerPublishedAt",
      s.scheduled_by - 'userId' AS "scheduledBy", s.authorized_by - 'userId' AS "lastAuthorizedBy",
      s.attempts, s.last_error AS "lastError", ${iso(sql`CASE WHEN NOT ${isPaused('s')} THEN nullif(s.ready_at, s.due_at) END`)} AS "retryAt",
      s.deployment_id AS "deploymentId", ${revertsIdOf('s')} AS "revertsId", (s.suspension - 'cause') #- '{by,userId}' AS suspension,
      (SELECT coalesce(jsonb_agg(DISTINCT created_by - 'userId'), '[]') FROM versions
        WHERE s.kind = 'publish' AND document_id = d.id AND number > authorized.number AND purpose = 'draft') AS "editedBy",
      live.id AS "liveVersionId", s.previous_id AS "previousVersionId", s.previous_is_live AS "previousIsLive",
      ${hasChangedBase('s')} AS "baseChanged", CASE WHEN ${hasChangedBase('s')} THEN ${offeredBase('s')} END AS "correctedFromId",
      CASE WHEN s.kind = 'publish' AND s.version_id <> v.id THEN nullif(
        CASE WHEN ${armsCurrent} THEN s.base_id ELSE base_of(v.id, s.previous_id, s.target_id) END, s.previous_id) END AS "otherCorrectedFromId",
      v.id AS "currentVersionId", v.status::text, authorized.title AS "versionTitle",
      CASE WHEN ${armsCurrent} THEN v.title ELSE authorized.title END AS title,
      CASE WHEN ${armsCurrent} THEN v.path ELSE authorized.path END AS path,
      CASE WHEN s.version_id IS NULL THEN NULL WHEN ${armsCurrent} THEN v.id ELSE authorized.id END AS "goingId",
      ${collectionJson('c')} AS rules, authorized.status::text AS "authorizedStatus", ${fingerprint} AS fingerprint,
      (SELECT count(*) > 0 FROM schedules WHERE document_id = d.id AND kind = 'correct') AS "correctionWaits",
      (SELECT state::text FROM schedules WHERE document_id = d.id AND kind = 'unpublish') AS "takedownState"
    FROM schedules s
    CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = s.document_id LIMIT 1) d
    CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = d.current_version_id LIMIT 1) v
    CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = ${versionConcerned('s')} LIMIT 1) authorized
    CROSS JOIN LATERAL (SELECT * FROM collections WHERE id = s.collection_id LIMIT 1) c
    LEFT JOIN LATERAL (
      SELECT * FROM versions WHERE id = (SELECT version_id FROM live_pages WHERE document_id = d.id) LIMIT 1
    ) live ON TRUE
    WHERE s.document_id = ANY(${uuids(documentIds)}) AND (s.kind IS NOT NULL) IS TRUE AND ${ifGiven(kind, (is) => sql`s.kind = ${is}::schedule_kind`)}
    ORDER BY s.due_at, s.document_id`

  const omissionsOf = await readOmissions(
    db,
    ctx.workspace.id,
    rows.flatMap(({ goingId }) => goingId ?? []),
  )
  const schedulingOff = whySchedulingOff(ctx)
  return rows.map(({ rules: collection, goingId, authorizedStatus, correctionWaits, takedownState, ...row }) => {
    const others = { correct: correctionWaits, unpublish: takedownState && { state: takedownState } }
    const why = (status: Status): string | null =>
      row.kind === 'publish' ? whyBlocked(status, collection, others) : null
    const facts = {
      ...row,
      collection: collection.path,
      collectionName: collection.name,
      requireSecondApprover: waitsFor(hasBuiltSite(ctx), collection) === 'approval',
      blocker: why(row.status),
      keepBlocker: why(authorizedStatus),
      omissions: omissionsOf(goingId ?? ''),
    }
    return { ...facts, actions: actionsOf(facts, schedulingOff) }
  })
}
