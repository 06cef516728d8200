import { normalizeDateText } from '@/lib/transfer/import/dates/cell-text'
import { readDay } from '@/lib/transfer/import/dates/read-day'
import { findColumns, indexOfHeader, missingColumn, type ChosenHeaders, type Columns } from './headers'
import { bestRanked, columnLetters, HEADER_ROWS, type SheetRow } from './sheet'

/** The most columns that a spreadsheet program allows. */
const COLUMNS = 16_384
const HEADER_LENGTH = 200

export interface Header {
  row: SheetRow
  /** The columns' names, which are distinct and never empty. */
  names: string[]
  columns: Columns
  isCalendar: boolean
  /** How much the row looks like a calendar's header, for `bestRanked`. */
  ranks: (number | boolean)[]
}

export function hasDate({ cells }: SheetRow): boolean {
  return cells.some((cell) => /\d/.test(cell) && readDay(normalizeDateText(cell)))
}

/** The row near the top that names the columns, below any title or notes. */
export function findHeader(rows: SheetRow[], chosen: ChosenHeaders): Header | undefined {
  const candidates = rows.slice(0, HEADER_ROWS).map((whole): Header => {
    const row = { ...whole, cells: whole.cells.slice(0, COLUMNS) }
    const names = columnNames(row.cells)
    const columns = findColumns(names, chosen)
    const filled = names.filter((_, index) => row.cells[index]?.trim())
    const named = Object.values(chosen).filter((name) => name && indexOfHeader(filled, name) >= 0).length
    const roles = Object.keys(columns).length
    const isCalendar = !missingColumn(columns, chosen)
    // One known word is no sign of a header: a sheet's title can be "Content".
    const ranks = [named, isCalendar, !hasDate(row), roles > 1 ? roles : 0, filled.length, roles]
    return { row, names, columns, isCalendar, ranks }
  })
  return bestRanked(candidates, ({ ranks }) => ranks)
}

/** Names every column up to `width`, so that a column with a blank or repeated header can still be chosen. */
export function columnNames(cells: string[], width = cells.length): string[] {
  const names = new Set<string>()
  for (let index = 0; index < Math.min(width, COLUMNS); index++) {
    const letters = columnLetters(index)
    let name = cells[index]?.trim().slice(0, HEADER_LENGTH).replace(/\s+/g, ' ').trim() ?? ''
    name ||= `Column ${letters}`
    while (names.has(name)) name += ` (column ${letters})`
    names.add(name)
  }
  return [...names]
}
