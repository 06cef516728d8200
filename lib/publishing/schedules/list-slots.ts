import { z } from 'zod'
import { isArmed, isPaused } from '@/lib/content/documents/schedule-progress'
import { operation } from '@/lib/identity/access/operation'
import { ifGiven, iso, queryOne, sql } from '@/lib/platform/db/sql'
import { cutPage, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { isIdleTakedown, isVisibleInSlot, titleConcerned } from './schedule-sql'
import { slotReleases, type SlotRelease } from './slot-release'

const DAYS_AHEAD = 365
const PAGES_NAMED = 12

const listSlotsSchema = pagingSchema.extend({
  kind: z.enum(['publish', 'unpublish']).optional(),
  joinable: z.boolean().optional().describe('The slots still to come, with their schedules in every state'),
})

export interface Slot {
  publishAt: string
  overdue: boolean
  paused: boolean
  /** This count, like `waiting`, includes the items of releases. */
  pageCount: number
  /** How many of its schedules are suspended or unapproved. */
  waiting: number
  releases: SlotRelease[]
  /** How many of its pages are in no release. */
  ownCount: number
  /** The first few of those. `listSchedules` with `publishAt` gives them all. */
  pages: { documentId: string; title: string }[]
}

/**
 * The armed publications, takedowns or both of the coming year that the actor may see, per exact instant, earliest first.
 * A takedown that will find no page is left out. A release that is held is named in its slot but not counted, so a slot
 * may have no pages.
 */
export const listSlots = operation({
  input: listSlotsSchema,
  desk: 'query',
  async run(ctx, { kind, joinable, ...paging }: z.output<typeof listSlotsSchema> = {}): Promise<Page<Slot>> {
    const window = windowOf(paging, /^slot$/)
    const wanted = joinable
      ? sql`s.due_at > (SELECT utc_now())`
      : sql`(s.state = 'armed' OR s.kind IS NULL) AND NOT ${isIdleTakedown('s')}`
    const isCounted = sql`${joinable === true} OR waiting = 0`
    const listed = sql`schedules s WHERE ${isVisibleInSlot('s', ctx)} AND ${wanted} AND ${ifGiven(kind, (is) => sql`(s.version_id IS NULL) = ${is === 'unpublish'}`)}`

    const { total, slots } = await queryOne<{ total: number; slots: Slot[] }>(
      ctx.db.client,
      sql`
        WITH part AS MATERIALIZED (
          SELECT s.due_at, s.release_id, count(*) AS size, bool_or(${isPaused('s')}) AS paused,
            count(*) FILTER (WHERE NOT ${isArmed('s')}) AS waiting
          FROM ${listed}
            AND s.due_at <= (SELECT utc_now()) + ${DAYS_AHEAD} * interval '1 day'
          GROUP BY 1, 2
        ), slot AS (
          SELECT due_at, coalesce(sum(size) FILTER (WHERE ${isCounted}), 0) AS size, bool_or(paused AND waiting < size) AS paused,
            coalesce(sum(waiting) FILTER (WHERE ${isCounted}), 0) AS waiting,
            coalesce(sum(size) FILTER (WHERE release_id IS NULL), 0) AS own
          FROM part GROUP BY due_at
        )
        SELECT (SELECT count(*)::int FROM slot) AS total, coalesce(json_agg(json_build_object(
          'publishAt', ${iso(sql`shown.due_at`)}, 'overdue', shown.due_at < utc_now() AND NOT paused AND size > 0,
          'paused', paused, 'pageCount', size, 'waiting', waiting, 'ownCount', own,
          'releases', (SELECT ${slotReleases('part')} FROM part WHERE part.due_at = shown.due_at),
          'pages', (
            SELECT coalesce(json_agg(json_build_object('documentId', s.document_id, 'title', ${titleConcerned('s')}) ORDER BY s.document_id), '[]')
            FROM (SELECT s.* FROM ${listed} AND own > 0 AND s.kind IS NOT NULL AND s.due_at = shown.due_at ORDER BY s.document_id LIMIT ${PAGES_NAMED}) s)
        ) ORDER BY shown.due_at), '[]') AS slots
        FROM (
          SELECT * FROM slot WHERE ${ifGiven(window.after, ({ at }) => sql`due_at > ${at}::timestamp`)}
          ORDER BY due_at LIMIT ${window.take}
        ) shown`,
    )
    const { rows, nextCursor } = cutPage(slots, window, ({ publishAt }) => ({ at: new Date(publishAt), id: 'slot' }))
    return { items: rows, total, nextCursor }
  },
})
