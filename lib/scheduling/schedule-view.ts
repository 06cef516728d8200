import type { ActorView } from '@/lib/access/actor'
import { collectionById, type Context } from '@/lib/access/context'
import { whyUnpublishable, type Status } from '@/lib/content/status'
import { iso, sql, uuids, type Queryable } from '@/lib/db/sql'
import type { ScheduleState } from './situation'

export interface ScheduleView {
  documentId: string
  /** The version that was authorized. */
  versionId: string
  state: ScheduleState
  overdue: boolean
  publishAt: string
  /** The zone that the time was entered in. */
  timeZone: string
  backdated: boolean
  scheduledBy: ActorView
  lastAuthorizedBy: ActorView
  attempts: number
  lastError: string | null
  /** When a failed publication is tried again. */
  retryAt: string | null
  /** The deployment whose attempt failed. */
  deploymentId: string | null
  suspension: { reason: string; by: ActorView; at: string } | null
  /** Everyone who has saved a version since the authorized one. */
  editedBy: ActorView[]
  /** The document as it is now, which is what a confirmation would arm. */
  currentVersionId: string
  status: Status
  title: string
  path: string
  collection: string
  collectionName: string
  /** Why the current version could not be armed, if it could not. */
  blocker: string | null
}

type Row = Omit<ScheduleView, 'collection' | 'collectionName' | 'blocker'> & { collectionId: string }

/** Presents the pending publications of documents that the caller has already found the actor may publish. */
export async function readSchedules(db: Queryable, ctx: Context, documentIds: string[]): Promise<ScheduleView[]> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT s.document_id AS "documentId", s.version_id AS "versionId", s.state::text,
      s.state = 'armed' AND s.due_at < utc_now() AS overdue,
      ${iso(sql`s.due_at`)} AS "publishAt", s.time_zone AS "timeZone", s.backdated,
      s.scheduled_by - 'userId' AS "scheduledBy", s.authorized_by - 'userId' AS "lastAuthorizedBy",
      s.attempts, s.last_error AS "lastError", ${iso(sql`nullif(s.ready_at, s.due_at)`)} AS "retryAt",
      s.deployment_id AS "deploymentId", s.suspension #- '{by,userId}' AS suspension,
      (SELECT coalesce(jsonb_agg(DISTINCT created_by - 'userId'), '[]') FROM versions
        WHERE document_id = d.id AND number > authorized.number) AS "editedBy",
      v.id AS "currentVersionId", v.status::text, v.title, v.path, s.collection_id AS "collectionId"
    FROM schedules s
    JOIN documents d ON d.id = s.document_id
    JOIN versions v ON v.id = d.current_version_id
    JOIN versions authorized ON authorized.id = s.version_id
    WHERE s.document_id = ANY(${uuids(documentIds)}) AND s.kind = 'publish'
    ORDER BY s.due_at, s.document_id`

  return rows.map(({ collectionId, ...row }) => {
    const collection = collectionById(ctx, collectionId)
    const blocker = whyUnpublishable(row.status, collection)
    return { ...row, collection: collection.path, collectionName: collection.name, blocker }
  })
}
