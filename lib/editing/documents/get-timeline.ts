import { z } from 'zod'
import { findDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { ACTIONS, RELEASE_STATES, SCHEDULE_KINDS } from '@/lib/content/documents/pending'
import { documentIdSchema } from '@/lib/content/documents/read-document'
import { groupState, isArmed, isOverdue, isPaused, waitsForBuild } from '@/lib/content/documents/schedule-progress'
import { STATUSES } from '@/lib/content/documents/status'
import { followsHeldChange, hasChangedBase, offeredBase, placeOf } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { may } from '@/lib/identity/access/permissions'
import { fragment, iso, queryOne, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import { itemCollectionIds } from '@/lib/publishing/releases/find-release'
import { findDraftStop } from './find-stop'

export const timelineStopSchema = z
  .object({
    id: z.string().describe('Tells it from the page’s other stops'),
    role: z.enum(['live', 'schedule', 'release', 'draft']),
    action: z.enum(ACTIONS),
    versionId: z.string().nullable().describe('Null for a takedown'),
    versionNumber: z.int().nullable(),
    status: z.enum(STATUSES).nullable(),
    title: z.string().nullable(),
    kind: z.enum(SCHEDULE_KINDS).nullable().describe('For the role schedule: which of the page’s own it is'),
    releaseId: z.string().nullable(),
    releaseName: z.string().nullable(),
    state: z.enum(RELEASE_STATES).nullable().describe('Of the schedule, or of its whole release'),
    overdue: z.boolean().describe('This and the next two are false if the caller may not publish here'),
    paused: z.boolean(),
    waitsForBuild: z.boolean(),
    publishAt: isoSchema
      .nullable()
      .describe(
        'When it goes out, or went live. Null if it has no date, and for a pending one if the caller may not publish here',
      ),
    pinsDraft: z.boolean().describe('Its version is the draft, or was until the edit that suspended it'),
    previousVersionId: z.string().nullable().describe('The last version to be up before it'),
    previousIsLive: z.boolean().describe('Whether readers still have that version then'),
    baseVersionId: z.string().nullable().describe('The version that its text takes account of'),
    baseChanged: z.boolean().describe('Those two differ, so it may erase a change or carry out text that is not out'),
    earlierHeld: z
      .boolean()
      .describe('The change before it waits for a person, and it is suspended if that does not go first'),
  })
  .meta({ id: 'TimelineStop' })

export type TimelineStop = z.output<typeof timelineStopSchema>

const NOT_PENDING = {
  action: 'publish',
  kind: null,
  releaseId: null,
  releaseName: null,
  state: null,
  overdue: false,
  paused: false,
  waitsForBuild: false,
  publishAt: null,
  pinsDraft: false,
  previousVersionId: null,
  previousIsLive: false,
  baseVersionId: null,
  baseChanged: false,
  earlierHeld: false,
} as const

export const getTimeline = operation({
  input: documentIdSchema,
  output: z.array(timelineStopSchema),
  http: {
    method: 'GET',
    path: '/documents/{documentId}/timeline',
    summary: "List a page's live version, its pending changes in order of time, and its draft",
    description:
      'The draft is left out if it is one of the others, or one of them was made from it. Someone who may only read sees no pending change.',
  },
  desk: 'query',
  async run(ctx, { documentId }): Promise<TimelineStop[]> {
    const { client } = ctx.db
    const document = await findDocument(client, ctx, documentId)
    const [live] = await client.$queryRaw<TimelineStop[]>`
      SELECT 'live' AS id, 'live' AS role, ${versionColumns('v')}, ${iso(sql`v.went_live_at`)} AS "publishAt"
      FROM live_pages l JOIN versions v ON v.id = l.version_id WHERE l.document_id = ${document.id}::uuid`
    const pending = await readPending(client, ctx, document)
    const shown = [...(live ? [{ ...NOT_PENDING, ...live }] : []), ...pending]
    return [...shown, ...(await readDraft(client, ctx, document, shown))]
  },
})

/** The `id` of a schedule's `TimelineStop`. */
const stopIdOf = fragment((s) => sql`coalesce(${s}.kind::text, ${s}.release_id::text)`)

/** The ids of the stops that come after a change, which has a schedule's columns. */
export const stopsAfter = fragment(
  (change) => sql`ARRAY(SELECT ${stopIdOf('later')} FROM schedules later
    WHERE later.document_id = ${change}.document_id AND (${placeOf('later')} > ${placeOf(change)}) IS TRUE)`,
)

const versionColumns = fragment(
  (v) => sql`${v}.id AS "versionId", ${v}.number AS "versionNumber", ${v}.status::text, ${v}.title`,
)

/** Someone who may edit but not publish sees the versions that are pending, and releases, but no time and no other takedown. */
function readPending(db: Queryable, ctx: Context, { id, collection }: DocumentState): Promise<TimelineStop[]> {
  const mayPublish = may(ctx, 'publish', collection)
  const isTold = sql`${mayPublish} AND ${isArmed('s')}`
  return db.$queryRaw`
    SELECT ${stopIdOf('s')} AS id, CASE WHEN s.kind IS NULL THEN 'release' ELSE 'schedule' END AS role,
      CASE WHEN s.version_id IS NULL THEN 'unpublish' ELSE 'publish' END AS action, ${versionColumns('v')}, s.kind::text,
      r.id AS "releaseId", r.name AS "releaseName", ${groupState('s')} AS state,
      (${isTold} AND ${isOverdue('s')}) IS TRUE AS overdue, (${isTold} AND ${isPaused('s')}) IS TRUE AS paused,
      (${isTold} AND ${waitsForBuild('s')}) IS TRUE AS "waitsForBuild",
      CASE WHEN ${mayPublish} THEN ${iso(sql`s.due_at`)} END AS "publishAt", s.pins_draft AS "pinsDraft",
      s.previous_id AS "previousVersionId", s.previous_is_live AS "previousIsLive", ${offeredBase('s')} AS "baseVersionId",
      ${hasChangedBase('s')} AS "baseChanged", ${followsHeldChange('s')} AS "earlierHeld"
    FROM schedules s LEFT JOIN versions v ON v.id = s.version_id LEFT JOIN releases r ON r.id = s.release_id AND s.kind IS NULL
    WHERE s.document_id = ${id}::uuid AND (${mayPublish} OR ${may(ctx, 'update', collection)} AND coalesce(s.kind = 'publish', TRUE))
    ORDER BY ${placeOf('s')}`
}

async function readDraft(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  others: TimelineStop[],
): Promise<TimelineStop[]> {
  const { current, collection, live } = document
  const pendingIds = others.flatMap(({ role, versionId }) => (role !== 'live' && versionId) || [])
  const { isCovered } = await queryOne<{ isCovered: boolean | null }>(
    db,
    sql`SELECT bool_or(descends_from(id, ${current.id}::uuid)) AS "isCovered" FROM unnest(${uuids(pendingIds)}) id`,
  )
  if (isCovered || current.id === live?.versionId) return []
  const seesPending = itemCollectionIds(ctx).includes(collection.id)
  const { previousId, baseId, hasChangedBase } = await findDraftStop(
    db,
    document,
    seesPending ? undefined : live?.versionId,
  )
  const text = { versionId: current.id, versionNumber: current.number, status: current.status, title: current.title }
  const base = {
    previousVersionId: previousId,
    previousIsLive: previousId !== null && others.at(-1)?.action === 'publish',
    baseVersionId: baseId,
    baseChanged: hasChangedBase,
  }
  return [{ ...NOT_PENDING, id: 'draft', role: 'draft', ...text, ...((seesPending || live) && base) }]
}
