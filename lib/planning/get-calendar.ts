import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { fragment, ifGiven, queryOne, sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { cutPage, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { daySchema } from '@/lib/platform/time/days'
import { timeZoneSchema } from '@/lib/platform/time/zones'
import type { CalendarEntry } from './calendar-entry'
import { entriesOn, entryJson } from './select-entries'

/** The most entries shown, shared among the days asked for, so that a page's size does not depend on how busy the desk is. */
const ENTRIES_SHOWN = 168

/** Orders the entries of one instant. A slot has no id, and comes last. */
const tiebreak = fragment((e) => sql`coalesce(${e}.id::text, 'slot') COLLATE "C"`)

export interface CalendarDay {
  day: string
  /** The entries that are shown, in order of time. */
  entries: CalendarEntry[]
  /** How many entries were left out. */
  more: number
  /** How many of the entries left out are slots or releases that need a person. */
  moreWaiting: number
}

/**
 * The days that have anything on them, in one statement. A crowded day keeps the slots that need a person, and then
 * takes from each type in turn, so that a morning of deployments does not hide what is still to come.
 */
export const getCalendar = operation({
  input: z.strictObject({
    from: daySchema,
    days: z.number().int().min(1).max(LIMITS.calendarDays),
    timeZone: timeZoneSchema,
  }),
  desk: 'query',
  run(ctx, range): Promise<CalendarDay[]> {
    const shown = sql`e.place <= ${Math.floor(ENTRIES_SHOWN / range.days)}`
    return ctx.db.client.$queryRaw`
      WITH queued AS (
        SELECT *, coalesce(state <> 'armed', FALSE) AS waiting, row_number() OVER (PARTITION BY day, type ORDER BY at, id) AS turn
        FROM (${entriesOn(ctx, range)}) entry
      ), placed AS (
        SELECT *, row_number() OVER (PARTITION BY day ORDER BY waiting DESC, turn, type DESC) AS place FROM queued
      ), chosen AS (
        SELECT day, jsonb_agg(${entryJson('e', ctx, 1)} ORDER BY e.at, ${tiebreak('e')}) AS entries
        FROM (SELECT * FROM placed e WHERE ${shown} LIMIT ${ENTRIES_SHOWN}) e GROUP BY day
      ), rest AS (
        SELECT day, count(*)::int AS more, (count(*) FILTER (WHERE waiting))::int AS waiting
        FROM placed e WHERE NOT ${shown} GROUP BY day
      )
      SELECT to_char(${range.from}::date + day, 'YYYY-MM-DD') AS day, entries,
        coalesce(more, 0) AS more, coalesce(waiting, 0) AS "moreWaiting"
      FROM chosen LEFT JOIN rest USING (day) ORDER BY 1`
  },
})

/** All of one day's entries, in order of time. */
export const listDay = operation({
  input: pagingSchema.extend({ day: daySchema, timeZone: timeZoneSchema }),
  desk: 'query',
  async run(ctx, input): Promise<Page<CalendarEntry>> {
    const window = windowOf(input, /^(slot|[\da-f-]{36})$/)
    const after = ifGiven(window.after, ({ at, id }) => sql`(e.at, ${tiebreak('e')}) > (${at}::timestamp, ${id})`)
    const { total, found } = await queryOne<{ total: number; found: CalendarEntry[] }>(
      ctx.db.client,
      sql`
        WITH entry AS (${entriesOn(ctx, { from: input.day, days: 1, timeZone: input.timeZone })})
        SELECT (SELECT count(*)::int FROM entry) AS total,
          coalesce(jsonb_agg(${entryJson('e', ctx, 1)} ORDER BY e.at, ${tiebreak('e')}), '[]') AS found
        FROM (SELECT * FROM entry e WHERE ${after} ORDER BY e.at, ${tiebreak('e')} LIMIT ${window.take}) e`,
    )
    const { rows, nextCursor } = cutPage(found, window, ({ type, at, id }) => ({
      at: new Date(at),
      id: type === 'slot' ? type : id,
    }))
    return { items: rows, total, nextCursor }
  },
})
