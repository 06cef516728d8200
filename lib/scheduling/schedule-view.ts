import { z } from 'zod'
import { actorViewSchema } from '@/lib/access/actor'
import { collectionById, type Context } from '@/lib/access/context'
import { STATUSES, whyUnpublishable } from '@/lib/content/status'
import { WAITS_FOR_BUILD } from '@/lib/content/waits-for-build'
import { isoSchema } from '@/lib/core/schemas'
import { iso, sql, uuids, type Queryable } from '@/lib/db/sql'
import { SCHEDULE_STATES } from './situation'

export const scheduleViewSchema = z
  .object({
    documentId: z.string(),
    versionId: z.string().describe('The version that was authorized'),
    state: z.enum(SCHEDULE_STATES),
    overdue: z.boolean().describe('Armed, and past its instant'),
    waitsForBuild: z.boolean().describe('Overdue only because its site is being built'),
    publishAt: isoSchema,
    timeZone: z.string().describe('The zone that the time was entered in'),
    backdated: z.boolean(),
    scheduledBy: actorViewSchema,
    lastAuthorizedBy: actorViewSchema,
    attempts: z.int(),
    lastError: z.string().nullable(),
    retryAt: isoSchema.nullable().describe('When a failed publication is tried again'),
    deploymentId: z.string().nullable().describe('The deployment whose attempt failed'),
    suspension: z.object({ reason: z.string(), by: actorViewSchema, at: isoSchema }).nullable(),
    editedBy: z.array(actorViewSchema).describe('Everyone who has saved a version since the authorized one'),
    currentVersionId: z
      .string()
      .describe('What a confirmation would arm. status, title and path describe this version'),
    status: z.enum(STATUSES),
    title: z.string(),
    path: z.string(),
    collection: z.string(),
    collectionName: z.string(),
    blocker: z.string().nullable().describe('Why the current version could not be armed, if it could not'),
  })
  .meta({ id: 'Schedule' })

export type ScheduleView = z.output<typeof scheduleViewSchema>

type Row = Omit<ScheduleView, 'collection' | 'collectionName' | 'blocker'> & { collectionId: string }

/** Presents the pending publications of documents that the caller has already found the actor may publish. */
export async function readSchedules(db: Queryable, ctx: Context, documentIds: string[]): Promise<ScheduleView[]> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT s.document_id AS "documentId", s.version_id AS "versionId", s.state::text,
      s.state = 'armed' AND s.due_at < utc_now() AS overdue, ${WAITS_FOR_BUILD} AS "waitsForBuild",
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
