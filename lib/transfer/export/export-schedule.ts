import { z } from 'zod'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import { releaseState } from '@/lib/content/documents/schedule-progress'
import { offeredVersion } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { CSV, operation } from '@/lib/identity/access/operation'
import { downloadCsv, escapeForSpreadsheet } from '@/lib/platform/csv'
import { ifGiven, iso, sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { eachPage } from '@/lib/platform/paging'
import { slugSchema } from '@/lib/platform/schemas'
import { clockReading } from '@/lib/platform/time/wall-time'
import { listSchedules } from '@/lib/publishing/schedules/list-schedules'
import { isVisibleChange, ofRelease, versionConcerned } from '@/lib/publishing/schedules/schedule-sql'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'

/** An import recognises these headers, and arms only the rows whose status is Scheduled. */
const HEAD = [
  'Title',
  'Collection',
  'Path',
  'Date',
  'Time',
  'Time zone',
  'Status',
  'Instant',
  'Authorized by',
  'Document id',
  'Release',
]

type Line = Pick<ScheduleView, 'title' | 'collection' | 'path' | 'publishAt' | 'timeZone' | 'documentId' | 'state'> & {
  kind: ScheduleKind
  lastAuthorizedBy: { name: string }
  /** The name of the release that it is an item of. */
  release?: string
}

/** The schedules and dated releases' items that the actor may see as CSV, earliest first, each in the zone that it was entered in. */
export const exportSchedule = operation({
  input: z.strictObject({ collection: slugSchema.optional() }),
  output: CSV,
  heavy: 'table',
  http: { method: 'GET', path: '/schedules/export', summary: 'Download the schedule as CSV, earliest first' },
  run(ctx, { collection }): Response {
    return downloadCsv(`schedule-${ctx.workspace.slug}.csv`, HEAD, linesOf(ctx, collection))
  },
})

async function* linesOf(ctx: Context, collection: string | undefined): AsyncGenerator<string[][]> {
  const releases = await ctx.db.client.release.findMany({
    where: { workspaceId: ctx.workspace.id, name: { not: null }, dueAt: { not: null }, deploymentId: null },
    orderBy: [{ dueAt: 'desc' }, { id: 'desc' }],
  })
  const isReleaseBefore = (at: string): boolean => Number(releases.at(-1)?.dueAt) < Date.parse(at)
  async function* nextRelease(): AsyncGenerator<string[][]> {
    const { id = '' } = releases.pop() ?? {}
    for await (const items of eachPage((cursor) => readItemLines(ctx, id, collection, cursor))) yield items.map(cellsOf)
  }

  for await (const rows of eachPage((cursor) => listSchedules(ctx, { collection, limit: LIMITS.listItems, cursor }))) {
    for (let at; (at = rows.findIndex(({ publishAt }) => isReleaseBefore(publishAt))) >= 0;) {
      yield rows.splice(0, at).map(cellsOf)
      yield* nextRelease()
    }
    yield rows.map(cellsOf)
  }
  while (releases.length > 0) yield* nextRelease()
}

async function readItemLines(
  ctx: Context,
  releaseId: string,
  collection: string | undefined,
  after: string | undefined,
): Promise<{ items: Line[]; nextCursor: string | null }> {
  const items = await ctx.db.client.$queryRaw<Line[]>`
    SELECT v.title, (SELECT path FROM collections WHERE id = s.collection_id) AS collection, v.path, s.document_id AS "documentId",
      ${iso(sql`s.due_at`)} AS "publishAt", s.time_zone AS "timeZone", s.authorized_by AS "lastAuthorizedBy", whole.*,
      CASE WHEN s.version_id IS NULL THEN 'unpublish' ELSE 'publish' END AS kind
    FROM (SELECT name AS release, ${releaseState('r')} AS state FROM releases r WHERE id = ${releaseId}::uuid OFFSET 0) whole, (
      SELECT * FROM schedules s WHERE ${ofRelease(releaseId)('s')} AND ${isVisibleChange('s', ctx, collection)} AND due_at IS NOT NULL
        AND ${ifGiven(after, (id) => sql`document_id > ${id}::uuid`)} ORDER BY document_id LIMIT ${LIMITS.listItems}) s
    CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = coalesce(${offeredVersion('s')}, ${versionConcerned('s')}) LIMIT 1) v
    ORDER BY s.document_id`
  return { items, nextCursor: items[LIMITS.listItems - 1]?.documentId ?? null }
}

function cellsOf(schedule: Line): string[] {
  const { title, collection, path, publishAt, timeZone, lastAuthorizedBy, documentId, release = '' } = schedule
  const [day = '', time = ''] = clockReading(publishAt, timeZone)
    .toISOString()
    .replace(/(:00)?\.000Z|Z/, '')
    .split('T')
  const page = [title, collection, path].map(escapeForSpreadsheet)
  return [
    ...page,
    day,
    time,
    timeZone,
    statusOf(schedule),
    publishAt,
    escapeForSpreadsheet(lastAuthorizedBy.name),
    documentId,
    escapeForSpreadsheet(release),
  ]
}

/** An item of a release is never just Scheduled, or an import would schedule it by itself. */
function statusOf({ kind, state, release }: Line): string {
  const waits = { armed: '', needs_reconfirm: 'Needs re-confirmation', needs_approval: 'Needs approval' }[state]
  if (kind === 'publish' && !release) return waits || 'Scheduled'
  const own = kind === 'unpublish' ? 'Takedown' : 'Correction'
  const inRelease = kind === 'unpublish' ? 'Takedown in a release' : 'In a release'
  return [release ? inRelease : own, waits.toLowerCase()].filter(Boolean).join(', ')
}
