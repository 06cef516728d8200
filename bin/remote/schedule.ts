import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { BulkItem, ScheduleManyInput, Time } from '@/lib/api/client/index'
import { plural } from '@/lib/platform/words'
import { connect, type Connection } from './connect'
import { CommandError, formatLocalInstant, PREVIEW_NOTE, type Outcome } from './outcome'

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
  const summary = `${yes ? 'Scheduled' : 'Would schedule'} ${plural(scheduled, 'page')} for ${formatLocalInstant(publishAt, zone)}`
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

/** The full ids of the commits in a range of the repository that the command runs in. */
async function commitsIn(range: string): Promise<string[]> {
  // A lone revision would mean its whole history.
  if (!/\.\.|\^!$/.test(range))
    throw new CommandError('USAGE', 'Give a range, such as v1.2..HEAD, or HEAD^! for one commit.')
  if ((await git('rev-parse', '--is-shallow-repository')) === 'true') {
    throw new CommandError('GIT', 'This clone is shallow, so commits may be missing. Fetch its whole history first.')
  }
  return (await git('rev-list', '--end-of-options', range, '--')).split('\n').filter(Boolean)
}

async function git(...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)('git', args, { maxBuffer: 2 ** 26 })).stdout.trim()
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string }
    throw new CommandError('GIT', `git could not list that range: ${(stderr || message).trim()}`)
  }
}
