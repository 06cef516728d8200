import { escapeForSpreadsheet } from '@/lib/platform/csv'
import { isRefusal, Refusal } from '@/lib/platform/refusal'
import { cellRefusal, quotedCell } from '@/lib/transfer/import/dates/cell-text'
import type { Table } from './find-table'
import type { Role } from './headers'
import type { SheetRow } from './sheet'

/** One row's cells, by role. */
export interface Cells {
  header: (role: Role) => string | undefined
  /** The cell's text, which is empty if there is no such column. */
  text: (role: Role) => string
  /** Gives the cell, trimmed, to `reader`, and puts the column's name before its refusal. */
  read: <Value>(role: Role, reader: (text: string) => Value) => Value
  /** Gives a long cell's text, and frees it from the row. */
  take: (role: Role) => string
  /** Refuses the row if one of its cells shows a formula's error. */
  requireValues: () => void
}

const FORMULA_ERROR = /^#(N\/A|(REF|VALUE|DIV\/0|NULL|NUM|SPILL|CALC|ERROR)!|NAME\?|#{3,})$/

export function cellsOf({ cells }: SheetRow, { names, columns }: Table): Cells {
  const header = (role: Role): string | undefined => names[columns[role] ?? -1]
  const written = (role: Role): string => cells[columns[role] ?? -1] ?? ''
  const text = (role: Role): string => asTyped(written(role))
  const read: Cells['read'] = (role, reader) => {
    try {
      return reader(text(role).trim())
    } catch (error) {
      if (!isRefusal(error)) throw error
      throw new Refusal(error.code, `Column ${quotedCell(header(role) ?? '')}: ${error.message}`)
    }
  }
  const requireValues = (): void => {
    const role = (Object.keys(columns) as Role[]).find(
      (each) => each !== 'section' && FORMULA_ERROR.test(written(each).trim()),
    )
    if (!role) return
    read(role, (error) => {
      throw cellRefusal(error, "is a spreadsheet's error, and not a value. Correct the cell.")
    })
  }
  const take: Cells['take'] = (role) => {
    const taken = text(role)
    cells[columns[role] ?? -1] = ''
    return taken
  }
  return { header, text, read, take, requireValues }
}

/** Takes off an apostrophe only where `escapeForSpreadsheet` would have put one, so that 'Tis keeps its own. */
function asTyped(cell: string): string {
  return cell.startsWith("'") && escapeForSpreadsheet(cell.slice(1)) === cell ? cell.slice(1) : cell
}
