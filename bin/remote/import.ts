import type { ImportInput, ImportItem, ImportProgress, ImportResult } from '@/lib/api/client/index'
import { connect, type Connection } from './connect'
import { gatherFiles } from './gather-files'
import { CommandError, formatLocalInstant, PREVIEW_NOTE, type Outcome } from './outcome'

export interface ImportOptions
  extends Connection, Pick<ImportInput, 'collection' | 'defaultTime' | 'dateOrder' | 'sheet' | 'siteUrl'> {
  zone?: string
  column?: string[]
  backdate?: true
  plan?: true
  approve?: true
  expect?: string
  yes?: true
}

const FLAGS = { backdate: 'publish', plan: 'put on the calendar', approve: 'approve' }

export async function importFiles(names: string[], options: ImportOptions): Promise<Outcome> {
  const { collection, defaultTime, dateOrder, sheet, siteUrl, backdate, plan, approve, yes } = options
  const input = {
    ...{ collection, defaultTime, dateOrder, sheet, siteUrl, backdate, plan, approve },
    ...{ timeZone: options.zone, columns: columnsOf(options), expectedFingerprint: options.expect, dryRun: !yes },
  }
  // No timeout: a large import may take longer than any other call, and its progress keeps the connection alive.
  const client = await connect(options, fetch)
  const result = await client.import(await gatherFiles(names), input, showProgress).finally(() => showProgress())

  const { items, counts, warnings } = result
  const lines = [...items.map(lineOf), ...columnsLine(result), ...warnings, ...hints(items), summaryOf(result)]
  const complete = counts.skipped + counts.error === 0
  return { json: result, lines: [...lines, ...(yes ? [] : [PREVIEW_NOTE])], complete }
}

function columnsOf({ column }: ImportOptions): ImportInput['columns'] {
  if (!column) return undefined
  const pairs = column.map((pair) => {
    const [, role, header] = /^([^=]+)=(.*)$/s.exec(pair) ?? []
    if (!role) throw new CommandError('USAGE', 'Give --column as role=header, such as "date=Go live".')
    return [role, header || null] as const
  })
  return Object.fromEntries(pairs)
}

function showProgress(progress?: ImportProgress): void {
  if (!process.stderr.isTTY) return
  const percent = progress && Math.floor((100 * progress.done) / progress.total)
  process.stderr.write(
    `\r\x1b[K${progress ? `${progress.stage === 'sending' ? 'Sending' : 'Working'}: ${percent}%` : ''}`,
  )
}

function lineOf(item: ImportItem): string[] {
  const { outcome, row, file, path, title, publishAt, unpublishAt, timeZone, defaults, reason = '', notes } = item
  return [
    outcome.padEnd(9),
    file ?? `row ${row}`,
    path ?? title ?? '',
    publishAt ? formatLocalInstant(publishAt, timeZone) : '',
    unpublishAt ? `until ${formatLocalInstant(unpublishAt, timeZone)}` : '',
    defaults.length > 0 ? `[${defaults.join(', ')}]` : '',
    item.needsApproval ? 'Needs approval.' : '',
    reason,
    ...notes,
  ]
}

function columnsLine({ table }: ImportResult): string[] {
  const used = Object.entries(table?.columns ?? {}).filter(([, header]) => header)
  return table ? [`Columns: ${used.map(([role, header]) => `${role}=${header}`).join(', ')}`] : []
}

function hints(items: ImportItem[]): string[] {
  return Object.entries(FLAGS).flatMap(([flag, verb]) => {
    const count = items.filter(({ unlessAsked }) => unlessAsked === flag).length
    return count > 0 ? `With --${flag}, it would ${verb} ${count.toLocaleString('en')} of these.` : []
  })
}

function summaryOf({ dryRun, counts }: ImportResult): string {
  const parts = Object.entries(counts).flatMap(([outcome, count]) =>
    count > 0 ? `${count.toLocaleString('en')} ${outcome}` : [],
  )
  return `${dryRun ? 'Would import' : 'Imported'}: ${parts.join(', ')}.`
}
