import { z } from 'zod'
import { matches, searchSchema } from '@/lib/content/documents/list-documents'
import { OVERDUE, PAUSED } from '@/lib/content/documents/paused'
import { SCHEDULE_KINDS, SCHEDULE_STATES } from '@/lib/content/documents/pending'
import { WAITS_FOR_BUILD } from '@/lib/content/documents/waits-for-build'
import type { Context } from '@/lib/identity/access/context'
import { narrowCollections } from '@/lib/identity/access/find-collection'
import { operation } from '@/lib/identity/access/operation'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { selectPositions } from '@/lib/platform/db/select-page'
import { ifGiven, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { idSchema, instantSchema, slugSchema } from '@/lib/platform/schemas'
import { searchForm } from '@/lib/platform/searchable'
import { readSchedules, scheduleViewSchema, type ScheduleView } from './schedule-view'
import { TITLE_CONCERNED, VERSION_CONCERNED } from './version-concerned'

export const listSchedulesSchema = pagingSchema.extend({
  state: z
    .enum([...SCHEDULE_STATES, 'overdue', 'paused', 'waiting'])
    .optional()
    .describe('waiting is all that needs a person: suspended, unapproved, overdue and paused'),
  kind: z.enum(SCHEDULE_KINDS).optional(),
  collection: slugSchema.optional(),
  authorizer: idSchema
    .optional()
    .describe("The id of the actor who last authorized it. A person's id finds their tokens' schedules too"),
  publishAt: instantSchema.optional().describe('One slot'),
  q: searchSchema.optional(),
})

export type ListSchedulesInput = z.output<typeof listSchedulesSchema>

/** The schedules that the actor may see, earliest first. */
export const listSchedules = operation({
  input: listSchedulesSchema,
  output: pageSchema(scheduleViewSchema),
  http: { method: 'GET', path: '/schedules', summary: 'List schedules of every kind, earliest first' },
  desk: 'query',
  async run(ctx, input): Promise<Page<ScheduleView>> {
    const from = sql`
      ${visibleSchedules(ctx, input.collection)}
        AND ${ifGiven(input.state, inState)} AND ${ifGiven(input.kind, (kind) => sql`s.kind = ${kind}::schedule_kind`)}
        AND ${ifGiven(input.authorizer, (id) => sql`${id} IN (s.authorized_by->>'id', s.authorized_by->>'userId')`)}
        AND ${ifGiven(input.publishAt, (at) => sql`s.due_at = ${new Date(at)}::timestamp`)}
        AND ${input.q ? await searchFor(ctx, input.q) : sql`TRUE`}`

    const listing = { from, at: sql`s.due_at`, id: sql`s.document_id`, order: 'oldest first' } as const
    const page = await selectPositions(ctx.db.client, { ...listing, scansAll: Boolean(input.q) }, windowOf(input))
    const listed = new Set(page.items.map(({ at, id }) => at + id))
    const all = await readSchedules(
      ctx.db.client,
      ctx,
      sql`s.document_id = ANY(${uuids(page.items.map(({ id }) => id))})`,
    )
    return { ...page, items: all.filter(({ publishAt, documentId }) => listed.has(publishAt + documentId)) }
  },
})

/** Whether the words are in the current version of the schedule `s`, or in the title that it goes by if that is another's. */
async function searchFor(ctx: Context, q: string): Promise<Sql> {
  const others = await ctx.db.client.$queryRaw<{ id: string; title: string }[]>`
    SELECT s.target_id AS id, ${TITLE_CONCERNED} AS title FROM ${visibleSchedules(ctx)} AND (s.kept OR s.kind <> 'publish')
      AND ${VERSION_CONCERNED} <> (SELECT current_version_id FROM documents WHERE id = s.document_id)`
  const words = searchForm(q).split(/\s+/)
  const found = others
    .filter(({ title }) => words.every((word) => searchForm(title).includes(word)))
    .map(({ id }) => id)
  const inCurrent = sql`EXISTS (SELECT FROM documents d WHERE d.id = s.document_id AND ${matches(q)})`
  return found.length === 0 ? inCurrent : sql`(${inCurrent} OR s.target_id = ANY(${uuids(found)}))`
}

/** The table `s` and its filter. Whatever reveals a pending slot starts from this. */
export function visibleSchedules(ctx: Context, collection?: string): Sql {
  const visible = narrowCollections(ctx, collectionIdsWhereMay(ctx, 'publish'), collection)
  return sql`schedules s WHERE s.workspace_id = ${ctx.workspace.id}::uuid AND s.collection_id = ANY(${uuids(visible)})`
}

/** The same without corrections, which have no slot. */
export function visibleInSlots(ctx: Context): Sql {
  return sql`${visibleSchedules(ctx)} AND s.kind <> 'correct'`
}

/**
 * True of every overdue schedule `s`, whose longest backoff is 15 minutes. The planner cannot read the clock, but takes
 * a range with two ends to be narrow, and so uses the index: under 4 ms among 20,000 schedules, and not 20.
 */
export const READY_SOON = sql`s.ready_at BETWEEN '-infinity' AND (SELECT utc_now() + interval '15 minutes')`

/** The same range, which has no end while a workspace is paused. */
const READY_SOON_OR_PAUSED = sql`s.ready_at BETWEEN '-infinity'
  AND (SELECT CASE WHEN EXISTS (SELECT FROM pauses) THEN 'infinity' ELSE utc_now() + interval '15 minutes' END)`

export function inState(state: NonNullable<ListSchedulesInput['state']>): Sql {
  if (state === 'overdue') return sql`${OVERDUE} AND ${READY_SOON}`
  if (state === 'paused')
    return sql`EXISTS (SELECT FROM pauses) AND s.workspace_id = ANY(ARRAY(SELECT workspace_id FROM pauses)) AND s.state = 'armed' AND ${PAUSED}`
  if (state === 'waiting') {
    return sql`(s.state IN ('needs_reconfirm', 'needs_approval')
      OR s.state = 'armed' AND ${READY_SOON_OR_PAUSED} AND (${PAUSED} OR ${OVERDUE} AND NOT ${WAITS_FOR_BUILD}))`
  }
  return sql`s.state = ${state}::schedule_state`
}
