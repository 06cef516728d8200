import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { BulkItem, BulkResult, ScheduleManyInput } from '@/lib/api/client/index'
import { plural, quoted } from '@/lib/platform/words'
import { connect, type Connection } from './connect'
import { CommandError, formatLocalInstant, PREVIEW_NOTE, type Outcome } from './outcome'
import { timeOf, type TimeOptions } from './time-options'

export interface ScheduleOptions extends Connection, TimeOptions {
  ids?: string[]
  set?: string
  sourceIds?: string[]
  range?: string
  release?: string
  redate?: true
  expect?: string
  yes?: true
}

export async function schedule(options: ScheduleOptions): Promise<Outcome> {
  const { yes, release, expect: expectedFingerprint } = options
  const selection = await selectionOf(options)
  const client = await connect(options)
  const result = await client.schedules.bulk({
    ...selection,
    ...timeOf(options),
    expectedFingerprint,
    release,
    redate: options.redate,
    dryRun: !yes,
  })

  const { items, skipped, warnings, refusal, releaseState } = result
  const ending = [summaryOf(result, options), ...(yes || refusal ? [] : [PREVIEW_NOTE])]
  const isStopped = refusal !== null || releaseState === 'needs_reconfirm' || releaseState === 'planning'
  return {
    json: result,
    lines: [...items.map((item) => lineOf(item, options)), ...warnings, ...ending],
    complete: skipped === 0,
    nothingGoes: items.length === 0 || isStopped,
  }
}

function summaryOf(result: BulkResult, { yes, zone, release }: ScheduleOptions): string {
  const { items, scheduled, skipped, publishAt, refusal, releaseId } = result
  if (refusal) return refusal
  if (items.length === 0) return 'No page was saved from those revisions.'
  const group =
    release && scheduled > 0 ? ` as the release ${quoted(release)}${releaseId ? ` (${releaseId})` : ''}` : ''
  const pages = `${plural(scheduled, 'page')}${group} for ${formatLocalInstant(publishAt, zone)}`
  return yes ? `Scheduled ${pages}, and skipped ${skipped}.` : `Would schedule ${pages}, and skip ${skipped}.`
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
