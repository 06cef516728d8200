import { isPaused } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { fragment, iso, sql, type Sql } from '@/lib/platform/db/sql'
import { daysFrom, startOfDay } from '@/lib/platform/time/days'
import {
  firstVisiblePages,
  isVisibleDeployment,
  visiblePageCount,
  visibleRelease,
  visibleRemovalCount,
} from '@/lib/publishing/deployments/deployment-sql'
import { releaseSituation } from '@/lib/publishing/releases/release-sql'
import { isIdleTakedown, isVisibleInSlot, versionConcerned } from '@/lib/publishing/schedules/schedule-sql'
import { isVisibleDeliverable } from './list-deliverables'

/** Titles are cut here, at more than an entry has room for. Whole titles could make a month's page five times its size. */
const TITLE_LENGTH = 100

interface Days {
  from: string
  days: number
  timeZone: string
}

/**
 * A bare row for everything that the actor may see on these days, with its day counted from 0. The days' bounds are
 * worked out here, so that the database's own idea of the zone cannot disagree with the times shown. A deployment that
 * is not live is left out, since its pages are still in their slot.
 */
export function entriesOn(ctx: Context, { from, days, timeZone }: Days): Sql {
  const starts = daysFrom(from, days + 1).map((day) => startOfDay(day, timeZone).toISOString())
  const bounds = sql`${`{${starts.join(',')}}`}::timestamp[]`
  const within = (at: Sql): Sql => sql`${at} >= ${starts[0]}::timestamp AND ${at} < ${starts[days]}::timestamp`
  return sql`
    SELECT CASE WHEN s.release_id IS NULL THEN 'slot' ELSE 'release' END AS type, s.release_id AS id, s.due_at AS at,
      width_bucket(s.due_at, ${bounds}) - 1 AS day,
      CASE WHEN s.release_id IS NOT NULL THEN (SELECT ${releaseSituation('r')} FROM releases r WHERE r.id = s.release_id)
        WHEN bool_or(s.state = 'needs_reconfirm') THEN 'needs_reconfirm'
        WHEN bool_or(s.state = 'needs_approval') THEN 'needs_approval' WHEN bool_or(${isPaused('s')}) THEN 'paused'
        WHEN s.due_at < (SELECT utc_now()) THEN 'overdue' ELSE 'armed' END AS state,
      count(*) AS pages, count(*) FILTER (WHERE s.version_id IS NULL) AS takedowns, count(*) FILTER (WHERE ${isIdleTakedown('s')}) AS idle
    FROM schedules s WHERE ${isVisibleInSlot('s', ctx)} AND ${within(sql`s.due_at`)} GROUP BY s.due_at, s.release_id
    UNION ALL
    SELECT 'deployment', d.id, d.live_at, width_bucket(d.live_at, ${bounds}) - 1, NULL, NULL, NULL, NULL
    FROM deployments d WHERE ${isVisibleDeployment('d', ctx)} AND d.status = 'live' AND ${within(sql`d.live_at`)}
    UNION ALL
    SELECT 'deliverable', p.id, (${bounds})[p.day - ${from}::date + 1], p.day - ${from}::date, NULL, NULL, NULL, NULL
    FROM deliverables p WHERE ${isVisibleDeliverable('p', ctx)} AND p.day >= ${from}::date AND p.day < ${from}::date + ${days}::int`
}

/** A row of `entriesOn` as a `CalendarEntry`. Each costs a few look-ups, so choose the rows first. */
export const entryJson = fragment((e, ctx: Context, titles: number) => {
  const cut = sql`CASE WHEN length(title) > ${TITLE_LENGTH} THEN left(title, ${TITLE_LENGTH}) || '…' ELSE title END`
  const inSlot = (where: Sql): Sql => sql`ARRAY(
    SELECT (SELECT ${cut} FROM versions WHERE id = ${versionConcerned('s')})
    FROM schedules s WHERE ${isVisibleInSlot('s', ctx)} AND s.due_at = ${e}.at AND s.release_id IS NOT DISTINCT FROM ${e}.id
      AND ${where} ORDER BY s.document_id LIMIT ${titles})`
  return sql`
    jsonb_build_object('type', ${e}.type, 'at', ${iso(sql`${e}.at`)}) || CASE
      WHEN ${e}.type IN ('slot', 'release') THEN jsonb_build_object(
        'id', coalesce(${e}.id::text, ${iso(sql`${e}.at`)}), 'release', (SELECT name FROM releases WHERE id = ${e}.id),
        'state', ${e}.state, 'pageCount', ${e}.pages, 'removals', ${e}.takedowns - ${e}.idle, 'idle', ${e}.idle,
        'titles', ${inSlot(sql`${e}.takedowns < ${e}.pages AND s.version_id IS NOT NULL`)},
        'removedTitles', ${inSlot(sql`${e}.takedowns > 0 AND s.version_id IS NULL AND (${e}.idle = ${e}.takedowns OR NOT ${isIdleTakedown('s')})`)})
      WHEN ${e}.type = 'deployment' THEN (
        SELECT jsonb_build_object(
          'id', d.id, 'release', ${visibleRelease('d', ctx)}->>'name', 'state', 'live', 'pageCount', ${visiblePageCount('d', ctx)},
          'removals', ${visibleRemovalCount('d', ctx)}, 'idle', 0,
          'titles', ARRAY(SELECT ${cut} FROM ${firstVisiblePages('d', ctx, 'published', titles)} page),
          'removedTitles', ARRAY(SELECT ${cut} FROM ${firstVisiblePages('d', ctx, 'removed', titles)} page),
          'undo', CASE WHEN d.reverts_id IS NOT NULL THEN 'undo'
            WHEN ${e}.id IN (SELECT u.reverts_id FROM deployments u
              WHERE ${isVisibleDeployment('u', ctx)} AND u.reverts_id = ${e}.id AND u.status = 'live')
            THEN 'undone' END)
        FROM deployments d WHERE d.id = ${e}.id)
      ELSE (
        SELECT jsonb_build_object(
          'id', p.id, 'day', p.day, 'title', ${cut}, 'owner', (SELECT name FROM users WHERE id = p.owner_id),
          'collection', (SELECT path FROM collections WHERE id = p.collection_id))
        FROM deliverables p WHERE p.id = ${e}.id)
    END`
})
