import { finished } from 'node:stream/promises'
import { CsvError, parse, type Options } from 'csv-parse'
import { parse as parseWhole } from 'csv-parse/sync'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { formatBytes } from '@/lib/platform/words'
import { requireRowsWithinLimit } from '@/lib/transfer/import/source'
import { HEADER_ROWS, withoutEmptyEnd, type SheetRow } from './sheet'

/** csv-parse makes an Error for each ragged row even when told to allow it, so a larger piece could hold other requests up. */
const PIECE_BYTES = 8 * 1024

/** The code fence around a table that was copied from a chat. */
const FENCE = /^\s*```\w*\s*$/

const STRICT = { record_delimiter: ['\r\n', '\n', '\r'], ltrim: true, skip_empty_lines: true } satisfies Options
export const AS_TYPED = { ...STRICT, relax_column_count: true, relax_quotes: true } satisfies Options

export async function csvRows(text: AsyncIterable<string>, delimiter: string): Promise<SheetRow[]> {
  const rows: SheetRow[] = []
  let cellCount = 0
  let rowBytes = 0
  const parser = parse({
    ...AS_TYPED,
    delimiter,
    raw: true,
    on_record(found: unknown, { records, empty_lines }) {
      const { record, raw } = found as { record: string[]; raw: string }
      const number = records + empty_lines
      if (hasRunawayQuote(record, raw, delimiter)) throw unclosedQuote(number)
      // csv-parse leaves the quotes on a cell that has a space after them.
      const cells = withoutEmptyEnd(
        /" /.test(raw) ? record.map((cell) => /^"([^"]*)" +$/.exec(cell)?.[1] ?? cell) : record,
      )
      if (cells.length && !FENCE.test(raw)) rows.push({ number, cells, width: record.length })
      cellCount += cells.length
      if (cellCount > LIMITS.importCells) throw tooManyCells()
      rowBytes = 0
      return null
    },
  })
  const nextRow = (): number => parser.info.records + parser.info.empty_lines + 1
  const failure = finished(parser.resume()).then(
    () => undefined,
    (error: unknown) => (error instanceof CsvError ? unclosedQuote(nextRow()) : (error as Error)),
  )

  for await (const piece of text) {
    const bytes = Buffer.from(piece)
    for (let at = 0; at < bytes.length && !parser.errored; at += PIECE_BYTES) {
      if (rowBytes > LIMITS.importRowBytes) throw rowTooLong(nextRow())
      rowBytes += PIECE_BYTES
      await new Promise((resolve) => parser.write(bytes.subarray(at, at + PIECE_BYTES), resolve))
      requireRowsWithinLimit(rows.length - HEADER_ROWS)
      await yieldToEventLoop()
    }
    if (parser.errored) break
  }
  parser.end()
  const error = await failure
  if (error) throw error
  return rows
}

/**
 * Whether an unclosed quote has swallowed other cells, by taking in a separator or a line break. A loose quote, as in
 * `"Yes" means yes`, is only text, which csv-parse leaves at the start of its cell.
 */
function hasRunawayQuote(record: string[], raw: string, delimiter: string): boolean {
  const isSuspect = (cell: string): boolean => cell.startsWith('"') && (cell.includes(delimiter) || /[\r\n]/.test(cell))
  if (!record.some(isSuspect)) return false
  try {
    parseWhole(raw, { ...STRICT, delimiter, rtrim: true })
    return false
  } catch {
    return true
  }
}

function unclosedQuote(row: number): Refusal {
  return new Refusal(
    'VALIDATION',
    `Row ${row} opens a double quote that is not closed at the end of its cell. Close it, and write a quote inside a cell as two ("").`,
  )
}

function rowTooLong(row: number): Refusal {
  const limit = formatBytes(LIMITS.importRowBytes)
  return new Refusal(
    'TOO_LARGE',
    `Row ${row} is over ${limit}. Look there for a double quote that is not closed, or shorten it.`,
  )
}

function tooManyCells(): Refusal {
  const limit = LIMITS.importCells.toLocaleString('en')
  return new Refusal('TOO_LARGE', `A calendar holds at most ${limit} cells. Remove the columns that are not needed.`)
}
