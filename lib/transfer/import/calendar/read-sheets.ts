import { yieldToEventLoop } from '@/lib/platform/event-loop'
import type { Entry, ReadOptions, ReadResult } from '@/lib/transfer/import/entry'
import { cellsOf } from './cells'
import { detectDateOrder, type DetectedOrder } from './date-order'
import { findTable, type Table } from './find-table'
import { identifyRow, rowEntry, type DateOrders } from './row-entry'
import type { Sheet, SheetRow } from './sheet'
import { readYesNoColumns } from './yes-no-columns'

/** From a grid of cells to entries, for CSV files and workbooks alike. */
export async function readSheets(sheets: Sheet[], options: ReadOptions): Promise<Omit<ReadResult, 'format'>> {
  const table = await findTable(sheets, options)
  const isShifted = shiftedIn(table)
  const aligned = table.rows.filter((row) => !isShifted(row))
  const detect = (role: keyof DateOrders): Promise<DetectedOrder> => {
    const dates = table.columns[role] === undefined ? [] : aligned
    const cells = dates.map((row) => ({ row: row.number, text: cellsOf(row, table).text(role) }))
    return detectDateOrder(cells, options.dateOrder, table.layout)
  }
  const orders = { date: await detect('date'), localDate: await detect('localDate') }

  const whyDraft = readYesNoColumns(table)
  const entries: Entry[] = []
  for (const row of table.rows) {
    const cells = cellsOf(row, table)
    const named = identifyRow(row.number, cells, options)
    entries.push(
      isShifted(row)
        ? { ...named, kind: 'error', reason: whyShifted(row, table) }
        : rowEntry(named, cells, { orders, draftReason: whyDraft(row) }, options),
    )
    await yieldToEventLoop()
  }
  const dateOrder = orders.date.used ?? orders.localDate.used
  return { entries, warnings: table.warnings, table: { ...table.layout, dateOrder } }
}

/**
 * Finds the rows that an unquoted separator has shifted to the right. If only empty cells fall off a row's end, the
 * shift shows only where the other rows keep to the header's width.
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
