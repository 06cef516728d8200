import { z } from 'zod'
import { SCHEDULE_KINDS, SCHEDULE_STATES, type ScheduleKind } from '@/lib/content/documents/pending'
import { isOverdue, isPaused, waitsForBuild } from '@/lib/content/documents/schedule-progress'
import { STATUSES, whyUnpublishable, type Status } from '@/lib/content/documents/status'
import { omissionSchema } from '@/lib/content/markdown/omissions'
import { readOmissions } from '@/lib/content/markdown/read-omissions'
import { actorViewSchema } from '@/lib/identity/access/actor'
import { collectionById, type Context } from '@/lib/identity/access/context'
import { ifGiven, iso, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import { approvalSchema } from './approval'
import { approvalJson, isOwnRequest } from './approval-sql'
import { CORRECTION_WAITS, TAKEDOWN_WAITS } from './armable'
import { isIdleTakedown, versionConcerned } from './schedule-sql'

export const scheduleViewSchema = z
  .object({
    documentId: z.string(),
    kind: z
      .enum(SCHEDULE_KINDS)
      .describe('correct is a correction or an undo that waits for its approval or its build'),
    removes: z.boolean().describe('Whether it takes the page down'),
    idle: z
      .boolean()
      .describe('A takedown with nothing to remove: the page is not live, nor armed to go live before it'),
    versionId: z
      .string()
      .describe('The version that was authorized. If it removes, the live one, or else the one that is to go live'),
    versionNumber: z.int(),
    kept: z.boolean().describe('Newer versions leave it as it is'),
    state: z.enum(SCHEDULE_STATES),
    ownRequest: z.boolean().describe('It needs approval, and the caller, who asked for what is next, cannot give that'),
    approval: approvalSchema.nullable().describe('While it needs approval: who asked for what, and what is accepted'),
    paused: z.boolean().describe('Armed, but it does not go out while the workspace is paused'),
    overdue: z.boolean().describe('Armed, past its instant, and not paused'),
    waitsForBuild: z
      .boolean()
      .describe('Overdue only because it was asked for a moment ago, or its site is being built'),
    publishAt: isoSchema.describe('Its instant, whatever its kind'),
    unpublishAt: isoSchema.nullable().describe('The same, for a takedown'),
    timeZone: z.string().describe('The zone that the time was entered in'),
    backdated: z.boolean(),
    formerPublishedAt: isoSchema.nullable().describe('For a page that is off the site, the date that it had'),
    redate: z.boolean().describe('The page takes the date of this publication in place of that'),
    atOnce: z.boolean().describe('It names no time, and goes out as soon as it is approved and built'),
    scheduledBy: actorViewSchema,
    lastAuthorizedBy: actorViewSchema.describe('While it needs approval, whoever asked for its time'),
    attempts: z.int(),
    lastError: z.string().nullable(),
    retryAt: isoSchema.nullable().describe('When a failed publication is tried again'),
    deploymentId: z.string().nullable().describe('The deployment whose attempt failed, or the undo that it is part of'),
    revertsId: z.string().nullable().describe('The deployment that it helps to undo'),
    suspension: z.object({ reason: z.string(), by: actorViewSchema, at: isoSchema }).nullable(),
    editedBy: z
      .array(actorViewSchema)
      .describe('Everyone who has saved a version since the one that is to be published'),
    liveVersionId: z.string().nullable(),
    correctedFromId: z
      .string()
      .nullable()
      .describe('If the live version is a correction that newer drafts may lack, the version that it corrects'),
    currentVersionId: z.string().describe('What a confirmation would arm. status describes this version'),
    status: z.enum(STATUSES),
    title: z.string().describe('Of versionId. While it is suspended, of the version that a confirmation would arm'),
    path: z.string().describe('Likewise'),
    versionTitle: z.string().describe('The title of versionId, in any state'),
    collection: z.string(),
    collectionName: z.string(),
    requireSecondApprover: z.boolean().describe('Whether a new time or version would need approval'),
    blocker: z.string().nullable().describe('Why the current version could not be armed, if it could not'),
    keepBlocker: z.string().nullable().describe('The same for the version that was scheduled'),
    fingerprint: z.string().describe('Changes with its time, its state, its version and each authorization'),
    omissions: z.array(omissionSchema).describe('What readers will not get of the version that title describes'),
  })
  .meta({ id: 'Schedule' })

export type ScheduleView = z.output<typeof scheduleViewSchema>

type Row = Omit<
  ScheduleView,
  'collection' | 'collectionName' | 'requireSecondApprover' | 'blocker' | 'keepBlocker' | 'omissions'
> & {
  collectionId: string
  authorizedStatus: Status
  correctionWaits: boolean
  /** The version that would go out. Null for a takedown. */
  goingId: string | null
  takedownWaits: boolean
}

/** Presents the schedules of documents that the caller has already found the actor may publish, earliest first. */
export async function readSchedules(
  db: Queryable,
  ctx: Context,
  documentIds: string[],
  kind?: ScheduleKind,
): Promise<ScheduleView[]> {
  const armsCurrent = sql`(s.kind = 'publish' AND s.state = 'needs_reconfirm' AND NOT s.kept)`
  // Covers all that a person weighs before acting on a schedule. A failed attempt changes none of it.
  const fingerprint = sql`left(encode(sha256(convert_to(concat_ws(' ', s.kind, s.target_id, s.state, s.kept,
    ${iso(sql`s.due_at`)}, ${iso(sql`s.authorized_at`)}), 'UTF8')), 'hex'), 16)`
  const rows = await db.$queryRaw<Row[]>`
    SELECT s.document_id AS "documentId", s.kind::text, s.version_id IS NULL AS removes, authorized.id AS "versionId",
      authorized.number AS "versionNumber", s.kept, s.state::text, ${isOwnRequest('s', ctx)} AS "ownRequest",
      ${approvalJson('s', ctx)} AS approval, ${isPaused('s')} AS paused, ${isOverdue('s')} AS overdue, ${waitsForBuild('s')} AS "waitsForBuild",
      ${iso(sql`s.due_at`)} AS "publishAt", CASE s.kind WHEN 'unpublish' THEN ${iso(sql`s.due_at`)} END AS "unpublishAt",
      s.time_zone AS "timeZone", s.backdated, s.redate, s.by_hand AS "atOnce", ${isIdleTakedown('s')} AS idle,
      ${iso(sql`CASE WHEN live.id IS NULL THEN d.former_published_at END`)} AS "formerPublishedAt",
      s.scheduled_by - 'userId' AS "scheduledBy", s.authorized_by - 'userId' AS "lastAuthorizedBy",
      s.attempts, s.last_error AS "lastError", ${iso(sql`CASE WHEN NOT ${isPaused('s')} THEN nullif(s.ready_at, s.due_at) END`)} AS "retryAt",
      s.deployment_id AS "deploymentId", s.reverts_id AS "revertsId", s.suspension #- '{by,userId}' AS suspension,
      (SELECT coalesce(jsonb_agg(DISTINCT created_by - 'userId'), '[]') FROM versions
        WHERE s.kind = 'publish' AND document_id = d.id AND number > authorized.number AND corrects_id IS NULL) AS "editedBy",
      live.id AS "liveVersionId", live.corrects_id AS "correctedFromId",
      v.id AS "currentVersionId", v.status::text, s.collection_id AS "collectionId", authorized.title AS "versionTitle",
      CASE WHEN ${armsCurrent} THEN v.title ELSE authorized.title END AS title,
      CASE WHEN ${armsCurrent} THEN v.path ELSE authorized.path END AS path,
      CASE WHEN s.version_id IS NULL THEN NULL WHEN ${armsCurrent} THEN v.id ELSE authorized.id END AS "goingId",
      authorized.status::text AS "authorizedStatus", ${fingerprint} AS fingerprint,
      (SELECT count(*) > 0 FROM schedules WHERE document_id = d.id AND kind = 'correct') AS "correctionWaits",
      (SELECT state = 'needs_reconfirm' FROM schedules WHERE document_id = d.id AND kind = 'unpublish') IS TRUE AS "takedownWaits"
    FROM schedules s
    CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = s.document_id LIMIT 1) d
    CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = d.current_version_id LIMIT 1) v
    CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = ${versionConcerned('s')} LIMIT 1) authorized
    LEFT JOIN LATERAL (
      SELECT * FROM versions WHERE id = (SELECT version_id FROM live_pages WHERE document_id = d.id) LIMIT 1
    ) live ON TRUE
    WHERE s.document_id = ANY(${uuids(documentIds)}) AND ${ifGiven(kind, (is) => sql`s.kind = ${is}::schedule_kind`)}
    ORDER BY s.due_at, s.document_id`

  const omissionsOf = await readOmissions(
    db,
    rows.flatMap(({ goingId }) => goingId ?? []),
  )
  return rows.map(({ collectionId, goingId, authorizedStatus, correctionWaits, takedownWaits, ...row }) => {
    const collection = collectionById(ctx, collectionId)
    const why = (status: Status): string | null =>
      row.kind === 'publish'
        ? (whyUnpublishable(status, collection) ??
          (correctionWaits ? CORRECTION_WAITS : takedownWaits ? TAKEDOWN_WAITS : null))
        : null
    const { path, name, requireSecondApprover } = collection
    const blockers = { blocker: why(row.status), keepBlocker: why(authorizedStatus) }
    return {
      ...row,
      collection: path,
      collectionName: name,
      requireSecondApprover,
      ...blockers,
      omissions: omissionsOf(goingId ?? ''),
    }
  })
}
