import { readDay } from '@/lib/transfer/import/dates/read-day'
import { tidy } from '@/lib/transfer/import/dates/words'
import { type Chosen, type Columns, findColumns, indexOfHeader, missingFrom } from './headers'
import { best, columnLetters, HEADER_ROWS, type SheetRow } from './sheet'

/** A spreadsheet program's own limit. */
const COLUMNS = 16_384
const HEADER_LENGTH = 200

export interface Header {
  row: SheetRow
  /** By column. Each is distinct, and none is empty. */
  names: string[]
  columns: Columns
  isCalendar: boolean
  /** How much it looks like a calendar's header, for `best`. */
  ranks: (number | boolean)[]
}

export function holdsDate({ cells }: SheetRow): boolean {
  return cells.some((cell) => /\d/.test(cell) && readDay(tidy(cell)))
}

/** The row near the top that names the columns, below any title or notes. */
export function findHeader(rows: SheetRow[], chosen: Chosen): Header | undefined {
  const candidates = rows.slice(0, HEADER_ROWS).map((whole): Header => {
    const row = { ...whole, cells: whole.cells.slice(0, COLUMNS) }
    const names = namesOf(row.cells)
    const columns = findColumns(names, chosen)
    const filled = names.filter((_, index) => row.cells[index]?.trim())
    const named = Object.values(chosen).filter((name) => name && indexOfHeader(filled, name) >= 0).length
    const roles = Object.keys(columns).length
    const isCalendar = !missingFrom(columns, chosen)
    // One known word is no sign of a header: a sheet's title can be "Content".
    const ranks = [named, isCalendar, !holdsDate(row), roles > 1 ? roles : 0, filled.length, roles]
    return { row, names, columns, isCalendar, ranks }
  })
  return best(candidates, ({ ranks }) => ranks)
}

/** Names every column up to `width`, so that one with no header, or the same as another's, can be chosen. */
export function namesOf(cells: string[], width = cells.length): string[] {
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
