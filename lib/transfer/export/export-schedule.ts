import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { CSV, operation } from '@/lib/identity/access/operation'
import { downloadCsv, escapeForSpreadsheet } from '@/lib/platform/csv'
import { LIMITS } from '@/lib/platform/limits'
import { eachPage } from '@/lib/platform/paging'
import { slugSchema } from '@/lib/platform/schemas'
import { clockReading } from '@/lib/platform/time/wall-time'
import { listSchedules } from '@/lib/publishing/schedules/list-schedules'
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
]

/** The schedules that the actor may see as a CSV download, earliest first, each in the zone that it was entered in. */
export const exportSchedule = operation({
  input: z.strictObject({ collection: slugSchema.optional() }),
  output: CSV,
  http: { method: 'GET', path: '/schedules/export', summary: 'Download the schedule as CSV, earliest first' },
  run(ctx, { collection }): Response {
    return downloadCsv(`schedule-${ctx.workspace.slug}.csv`, HEAD, linesOf(ctx, collection))
  },
})

async function* linesOf(ctx: Context, collection: string | undefined): AsyncGenerator<string[][]> {
  const pages = eachPage((cursor) => listSchedules(ctx, { collection, limit: LIMITS.listItems, cursor }))
  for await (const rows of pages) yield rows.map(cellsOf)
}

function cellsOf(schedule: ScheduleView): string[] {
  const { title, collection, path, publishAt, timeZone, lastAuthorizedBy, documentId } = schedule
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
  ]
}

function statusOf({ kind, state }: ScheduleView): string {
  const waits = { armed: '', needs_reconfirm: 'Needs re-confirmation', needs_approval: 'Needs approval' }[state]
  if (kind === 'publish') return waits || 'Scheduled'
  return [kind === 'unpublish' ? 'Takedown' : 'Correction', waits.toLowerCase()].filter(Boolean).join(', ')
}
