import readWorkbook from 'read-excel-file/universal'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import type { Reader } from '@/lib/transfer/import/entry'
import { isZip } from '@/lib/transfer/import/zip'
import { fillMerges } from './merged-cells'
import { readSheets } from './read-sheets'
import { notWorkbook, repackWorkbook } from './repack-workbook'
import { withoutEmptyEnd, type Sheet, type SheetRow } from './sheet'

/** A cell with only a time falls on day 0 of the workbook's calendar. */
const DAY_ZERO = /^(1899-12-30|1904-01-01)$/

/** A date cell that was stored as ISO, and not as a number. */
const ISO_MIDNIGHT = /^(\d{4}-\d\d-\d\d)T00:00:00(?:\.0+)?$/

export const readXlsx: Reader = async (source, options) => {
  // An .xls file is not a zip, and neither is an .xlsx file that has a password.
  if (!(await isZip(source))) throw notWorkbook(source)
  const { zip, about } = await repackWorkbook(source)
  const workbook = await (async () => readWorkbook(zip, { trim: false }))().catch(() => {
    throw notWorkbook(source)
  })

  const sheets: Sheet[] = []
  for (const [place, { sheet: name, data }] of workbook.entries()) {
    const rows: SheetRow[] = []
    // Despite the library's type, a sheet that is only a chart has no data.
    const grid = (data as unknown[][] | undefined) ?? []
    fillMerges(grid, about[place]?.merges ?? [])
    for (const [index, values] of grid.entries()) {
      const cells = withoutEmptyEnd(
        values.map((value, column) => cellText(value, about[place]?.showsTime(index + 1, column + 1))),
      )
      if (cells.length) rows.push({ number: index + 1, cells })
      await yieldToEventLoop()
    }
    sheets.push({ name, hidden: about[place]?.hidden, rows })
  }
  return { format: 'xlsx', ...(await readSheets(sheets, options)) }
}

function cellText(value: unknown, showsTime = false): string {
  if (typeof value === 'string') return showsTime ? value : value.replace(ISO_MIDNIGHT, '$1')
  // Excel shows 15 digits, which hides the noise in 0.1 + 0.2.
  if (typeof value === 'number') return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(15)))
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE'
  return value instanceof Date ? wallTimeText(value, showsTime) : ''
}

/**
 * A date cell as text. The library gives its zoneless value as UTC, and from a fraction of a day, so 14:30 can be
 * 14:29:59.999.
 */
function wallTimeText(cell: Date, showsTime: boolean): string {
  const reading = new Date(Math.round(cell.getTime() / 1000) * 1000)
  // What a spreadsheet shows for a date that is out of range.
  if (Number.isNaN(reading.getTime())) return '#####'
  const [day = '', clock = ''] = reading.toISOString().split('T')
  const time = clock.replace(/(:00)?\.000Z$/, '')
  if (DAY_ZERO.test(day)) return time
  return time === '00:00' && !showsTime ? day : `${day} ${time}`
}
