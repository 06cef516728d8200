import type { BulkItem, ScheduleManyInput, Time } from '@/lib/api/client/index'
import { plural } from '@/lib/platform/words'
import { connect, type Connection } from './connect'
import { commitsIn } from './git-range'
import { CommandError, PREVIEW_NOTE, when, type Outcome } from './outcome'

export interface ScheduleOptions extends Connection {
  ids?: string[]
  set?: string
  sourceIds?: string[]
  range?: string
  at: string
  zone?: string
  backdate?: true
  redate?: true
  expect?: string
  yes?: true
}

export async function schedule(options: ScheduleOptions): Promise<Outcome> {
  const { yes, zone, expect: expectedFingerprint } = options
  const selection = await selectionOf(options)
  const client = await connect(options)
  const result = await client.schedules.bulk({
    ...selection,
    ...timeOf(options),
    expectedFingerprint,
    redate: options.redate,
    dryRun: !yes,
  })

  const { items, scheduled, skipped, publishAt, warnings } = result
  const summary = `${yes ? 'Scheduled' : 'Would schedule'} ${plural(scheduled, 'page')} for ${when(publishAt, zone)}`
  const ending =
    items.length === 0
      ? ['No page was saved from those revisions.']
      : [`${summary}, and ${yes ? 'skipped' : 'skip'} ${skipped}.`]
  const lines = [...items.map((item) => lineOf(item, options)), ...warnings, ...ending, ...(yes ? [] : [PREVIEW_NOTE])]
  return { json: result, lines, complete: skipped === 0, empty: items.length === 0 }
}

async function selectionOf({ ids, set, sourceIds, range }: ScheduleOptions): Promise<ScheduleManyInput> {
  if ([ids, set, sourceIds, range].filter(Boolean).length !== 1) {
    throw new CommandError('USAGE', 'Choose the pages by exactly one of --ids, --set, --source-ids and --range.')
  }
  if (!range) return { ids, set, sourceIds }
  const commits = await commitsIn(range)
  if (commits.length === 0) throw new CommandError('GIT', `There is no commit in ${range}.`)
  return { sourceIds: commits }
}

function timeOf({ at, zone: timeZone, backdate }: ScheduleOptions): Time {
  const text = at.trim().replace(' ', 'T')
  if (/T.*(Z|[+-]\d\d(:?\d\d)?)$/.test(text)) return { publishAt: text, timeZone, backdate }
  // The machine's own zone would be a guess: a CI runner's is UTC.
  if (!timeZone) throw new CommandError('USAGE', 'End --at with Z or an offset, or name its zone with --zone.')
  return { wallTime: text, timeZone, backdate }
}

function lineOf(
  { outcome, documentId, title, reason, returns, omissions = [] }: BulkItem,
  { redate, backdate }: ScheduleOptions,
): string[] {
  const note = returns && !redate && !backdate ? 'It keeps its earlier date, unless you give --redate.' : ''
  const removed = omissions.map(({ locale, message }) => `Removed (${locale}): ${message}.`)
  return [
    outcome === 'scheduled' ? 'schedule' : 'skip    ',
    documentId,
    title ?? '',
    reason ?? [note, ...removed].join(' ').trim(),
  ]
}
