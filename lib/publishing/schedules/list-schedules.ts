import { z } from 'zod'
import { matchesSearch, searchSchema } from '@/lib/content/documents/list-documents'
import { SCHEDULE_KINDS, SCHEDULE_STATES } from '@/lib/content/documents/pending'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { selectPositions } from '@/lib/platform/db/select-page'
import { fragment, ifGiven, sql, uuids, type Fragment } from '@/lib/platform/db/sql'
import { pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { idSchema, instantSchema, slugSchema } from '@/lib/platform/schemas'
import { searchForm } from '@/lib/platform/searchable'
import { readSchedules } from './read-schedules'
import { inState, isVisibleSchedule, titleConcerned, versionConcerned } from './schedule-sql'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'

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

export const listSchedules = operation({
  input: listSchedulesSchema,
  output: pageSchema(scheduleViewSchema),
  http: { method: 'GET', path: '/schedules', summary: 'List schedules of every kind, earliest first' },
  desk: 'query',
  async run(ctx, input): Promise<Page<ScheduleView>> {
    const from = sql`
      schedules s WHERE ${isVisibleSchedule('s', ctx, input.collection)}
        AND ${ifGiven(input.state, (state) => inState('s', state))} AND ${ifGiven(input.kind, (kind) => sql`s.kind = ${kind}::schedule_kind`)}
        AND ${ifGiven(input.authorizer, (id) => sql`${id} IN (s.authorized_by->>'id', s.authorized_by->>'userId')`)}
        AND ${ifGiven(input.publishAt, (at) => sql`s.due_at = ${new Date(at)}::timestamp`)}
        AND ${input.q ? (await searchFor(ctx, input.q))('s') : sql`TRUE`}`

    const listing = { from, at: sql`s.due_at`, id: sql`s.document_id`, order: 'oldest first' } as const
    const page = await selectPositions(ctx.db.client, { ...listing, scansAll: Boolean(input.q) }, windowOf(input))
    const listed = new Set(page.items.map(({ at, id }) => at + id))
    const all = await readSchedules(
      ctx.db.client,
      ctx,
      page.items.map(({ id }) => id),
    )
    return { ...page, items: all.filter(({ publishAt, documentId }) => listed.has(publishAt + documentId)) }
  },
})

/** A schedule is found by the words of its current version, and by its own title where that is another version's. */
async function searchFor(ctx: Context, q: string): Promise<Fragment> {
  const others = await ctx.db.client.$queryRaw<{ id: string; title: string }[]>`
    SELECT s.target_id AS id, ${titleConcerned('s')} AS title FROM schedules s WHERE ${isVisibleSchedule('s', ctx)} AND NOT s.pins_draft
      AND ${versionConcerned('s')} <> (SELECT current_version_id FROM documents WHERE id = s.document_id)`
  const words = searchForm(q).split(/\s+/)
  const found = others
    .filter(({ title }) => words.every((word) => searchForm(title).includes(word)))
    .map(({ id }) => id)
  return fragment((s) => {
    const inCurrent = sql`EXISTS (SELECT FROM documents d WHERE d.id = ${s}.document_id AND ${matchesSearch('d', q)})`
    return found.length === 0 ? inCurrent : sql`(${inCurrent} OR ${s}.target_id = ANY(${uuids(found)}))`
  })
}
