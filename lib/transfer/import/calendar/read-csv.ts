import { parse } from 'csv-parse/sync'
import type { Reader } from '@/lib/transfer/import/entry'
import { textOf } from '@/lib/transfer/import/source'
import { AS_TYPED, csvRows } from './csv-rows'
import { findHeader } from './find-header'
import type { ChosenHeaders } from './headers'
import { readSheets } from './read-sheets'
import { bestRanked, HEADER_ROWS } from './sheet'

const SAVE_AS_UTF8 = 'In Excel, choose Save As and then “CSV UTF-8”. Or import the .xlsx file itself.'

/** The line by which Excel names the separator, and which it does not show as a row. */
const SEPARATOR_LINE = /^"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)/i

export const readCsv: Reader = async (source, options) => {
  const pieces = textOf(source, SAVE_AS_UTF8)
  const first = await pieces.next()
  const opening = first.done ? '' : first.value
  const [line = '', named] = SEPARATOR_LINE.exec(opening) ?? []
  const start = opening.slice(line.length)
  const text = (async function* (): AsyncGenerator<string> {
    yield start
    yield* pieces
  })()
  const rows = await csvRows(text, named ?? separatorOf(start, options.columns ?? {}))
  return { format: 'csv', ...(await readSheets([{ name: null, rows }], options)) }
}

/** The separator that gives the best header. Counting separators would be misled by the commas in a title or a body. */
function separatorOf(start: string, chosen: ChosenHeaders): string {
  const ranksOf = (delimiter: string): (number | boolean)[] => {
    const options = { ...AS_TYPED, delimiter, skip_records_with_error: true, skip_records_with_empty_values: true }
    const rows = parse(start, { ...options, to: HEADER_ROWS }).map((cells) => ({ number: 0, cells }))
    const header = findHeader(rows, chosen)
    if (!header) return [-1]
    const width = header.row.cells.length
    const [named = 0] = header.ranks
    return [named, header.isCalendar, width > 1, rows.filter(({ cells }) => cells.length === width).length, width]
  }
  return bestRanked([',', ';', '\t'], ranksOf) ?? ','
}
