import { yieldToEventLoop } from '@/lib/platform/event-loop'
import type { Entry, Reading, Setting } from '@/lib/transfer/import/entry'
import { cellsOf } from './cells'
import { findTable, type Table } from './find-table'
import { nameOf, rowEntry, type Orders } from './row-entry'
import { settleOrder, type Settled } from './settle-order'
import type { Sheet, SheetRow } from './sheet'
import { switchColumns } from './switch-columns'

/** From a grid of cells to entries, for CSV files and workbooks alike. */
export async function readSheets(sheets: Sheet[], setting: Setting): Promise<Omit<Reading, 'format'>> {
  const table = await findTable(sheets, setting)
  const isShifted = shiftedIn(table)
  const aligned = table.rows.filter((row) => !isShifted(row))
  const settle = (role: keyof Orders): Promise<Settled> => {
    const dates = table.columns[role] === undefined ? [] : aligned
    const cells = dates.map((row) => ({ row: row.number, text: cellsOf(row, table).text(role) }))
    return settleOrder(cells, setting.dateOrder, table.layout)
  }
  const orders = { date: await settle('date'), localDate: await settle('localDate') }

  const whySwitchedOff = switchColumns(table)
  const entries: Entry[] = []
  for (const row of table.rows) {
    const cells = cellsOf(row, table)
    const named = nameOf(row.number, cells, setting)
    entries.push(
      isShifted(row)
        ? { ...named, kind: 'error', reason: whyShifted(row, table) }
        : rowEntry(named, cells, { orders, switchedOff: whySwitchedOff(row) }, setting),
    )
    await yieldToEventLoop()
  }
  const dateOrder = orders.date.used ?? orders.localDate.used
  return { entries, warnings: table.warnings, table: { ...table.layout, dateOrder } }
}

/**
 * A separator in a cell that is not quoted moves the rest of the row to the right. If what falls off the end is empty,
 * that shows only where the other rows keep to the header's width.
 */
function shiftedIn({ header: { width }, rows }: Table): (row: SheetRow) => boolean {
  if (width === undefined) return () => false
  const isRegular = rows.filter((row) => row.width === width).length * 2 >= rows.length
  return (row) => (isRegular ? (row.width ?? 0) : row.cells.length) > width
}

function whyShifted(row: SheetRow, { header }: Table): string {
  return (
    `It has ${row.width} cells and the header has ${header.width}, so they may be in the wrong columns. ` +
    'Put double quotes around any text that holds the separator, or remove the extra cells.'
  )
}
