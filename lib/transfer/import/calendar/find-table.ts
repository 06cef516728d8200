import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { Refusal } from '@/lib/platform/refusal'
import { quotedCell } from '@/lib/transfer/import/dates/cell-text'
import type { ReadOptions } from '@/lib/transfer/import/entry'
import { COLUMN_ROLES } from '@/lib/transfer/import/options'
import type { TableLayout } from '@/lib/transfer/import/result'
import { requireRowsWithinLimit } from '@/lib/transfer/import/source'
import { columnNames, findHeader, hasDate, type Header } from './find-header'
import { findColumns, indexOfHeader, lettersOf, missingColumn, type ChosenHeaders, type Columns } from './headers'
import { bestRanked, HEADER_ROWS, type Sheet, type SheetRow } from './sheet'

export interface Table {
  header: SheetRow
  names: string[]
  columns: Columns
  /** The rows below the header, without repeats of the header. */
  rows: SheetRow[]
  layout: TableLayout
  warnings: string[]
}

const ABOUT_THE_WORKBOOK = /readme|instruction|howto|example|sample|template|legend/
const NAMES_LISTED = 30

/** Finds the sheet, its header and each role's column, or asks for the columns. */
export async function findTable(sheets: Sheet[], options: ReadOptions): Promise<Table> {
  const chosen = options.columns ?? {}
  const found: { sheet: Sheet; header: Header }[] = []
  for (const sheet of sheetsToSearch(sheets, options.sheet)) {
    const header = findHeader(sheet.rows, chosen)
    if (header) found.push({ sheet, header })
    await yieldToEventLoop()
  }
  const choice = bestRanked(found, ({ sheet, header }) => [
    header.isCalendar,
    !sheet.hidden,
    !ABOUT_THE_WORKBOOK.test(lettersOf(sheet.name ?? '')),
    sheet.rows.slice(0, 2 * HEADER_ROWS).some((row) => row.number > header.row.number && hasDate(row)),
    header.isCalendar ? 0 : header.names.length,
  ])
  if (!choice) {
    const what = options.sheet && sheets[0]?.name ? `The sheet ${quotedCell(options.sheet)}` : 'This file'
    throw new Refusal('VALIDATION', `${what} is empty. A calendar has a row of headers, such as Title and Date.`)
  }

  const { sheet } = choice
  const header = choice.header.row
  const rows = sheet.rows.filter((row) => row.number > header.number && !repeats(row, header))
  requireRowsWithinLimit(rows.length)
  const examples: string[] = []
  for (const { cells } of rows) {
    for (const [index, cell] of cells.entries()) examples[index] ||= cell.trim().slice(0, 200)
    await yieldToEventLoop()
  }
  const names = columnNames(header.cells, Math.max(header.cells.length, examples.length))
  const columns = findColumns(names, chosen)
  const inUse = [...names.keys()].filter((index) => header.cells[index]?.trim() || examples[index])
  const layout: TableLayout = {
    sheets: sheets.flatMap(({ name }) => name ?? []),
    sheet: sheet.name,
    headerRow: header.number,
    headers: inUse.map((index) => names[index] ?? ''),
    examples: inUse.map((index) => examples[index] ?? ''),
    columns: Object.fromEntries(COLUMN_ROLES.map((role) => [role, names[columns[role] ?? -1] ?? null])),
    dateOrder: null,
  }

  const problem = problemWith(layout, { header, columns, chosen })
  if (problem) throw new Refusal('VALIDATION', problem, { asks: 'columns', table: layout })

  const others = found.flatMap((other) => (other !== choice && other.header.isCalendar ? (other.sheet.name ?? []) : []))
  const warnings = others.length
    ? [
        `Only the sheet ${quotedCell(sheet.name ?? '')} was read. There is also a calendar on ${listed(others)}: choose a sheet to import it.`,
      ]
    : []
  if (!rows.length) warnings.push(`There is nothing below the headers in row ${header.number}.`)
  return { header, names, columns, rows, layout, warnings }
}

function sheetsToSearch(sheets: Sheet[], wanted: string | undefined): Sheet[] {
  const names = sheets.flatMap(({ name }) => name ?? [])
  if (!wanted || !names.length) return sheets
  const sheet = sheets[indexOfHeader(names, wanted)]
  if (sheet) return [sheet]
  throw new Refusal('VALIDATION', `There is no sheet named ${quotedCell(wanted)}. Choose one of ${listed(names)}.`)
}

function repeats({ cells }: SheetRow, header: SheetRow): boolean {
  const plain = (cell = ''): string => cell.trim().toLowerCase()
  return cells.length === header.cells.length && cells.every((cell, at) => plain(cell) === plain(header.cells[at]))
}

function problemWith(
  { headers }: TableLayout,
  { header, columns, chosen }: { header: SheetRow; columns: Columns; chosen: ChosenHeaders },
): string | undefined {
  const has = `Row ${header.number} has ${listed(headers)}.`
  const unknown = Object.values(chosen).find((name) => name && indexOfHeader(headers, name) < 0)
  if (unknown) return `No column is headed ${quotedCell(unknown)}. ${has} Choose one of those.`
  const missing = missingColumn(columns, chosen)
  if (!missing) return undefined
  if (hasDate(header)) return `There seems to be no row of headers. ${has} Add one above it, such as Title and Date.`
  const what = missing === 'title' ? 'titles, slugs or paths' : 'dates'
  return `No column of ${what} was recognised. ${has} Choose the column, or head it ${missing === 'title' ? 'Title' : 'Date'}.`
}

function listed(names: string[]): string {
  return names.slice(0, NAMES_LISTED).map(quotedCell).join(', ') + (names.length > NAMES_LISTED ? ' and more' : '')
}
