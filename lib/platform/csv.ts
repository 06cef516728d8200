import { stringify } from 'csv-stringify/sync'
import { downloadResponse, streamOf } from './streams'

const CSV = { record_delimiter: 'windows', quoted_string: true } as const

/**
 * The start of a formula, in half or full width and after any spaces. Text that starts with an apostrophe matches too,
 * so that an import can always remove the first apostrophe.
 */
const FORMULA = /^[\s\p{C}]*[=+\-@＝＋－＠]|^['\t\r\n]/u

/** The letters that a spreadsheet reads as part of a date, a time or a number. */
const VALUE_WORDS =
  /(?<!\p{L})(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?|[ap]m?|[etz])(?!\p{L})|[年月日時时分秒]/giu

const CONSTANT = /^\s*(true|false|#[a-z/0]+[!?]?)\s*$/i

/** A CSV download that holds one batch of lines at a time. Pass users' text through `escapeForSpreadsheet` first. */
export function downloadCsv(name: string, head: string[], batches: AsyncIterable<string[][]>): Response {
  async function* lines(): AsyncGenerator<string> {
    // Without the byte order mark, Excel reads UTF-8 in the system's code page.
    yield stringify([head], { ...CSV, bom: true })
    for await (const batch of batches) yield stringify(batch, CSV)
  }
  return downloadResponse(streamOf(lines()), name, 'text/csv; charset=utf-8')
}

/**
 * Puts an apostrophe before text that a spreadsheet would run as a formula, or turn into a value: `007`, `1e5`,
 * `March 3`, `TRUE`. Quoting the field stops neither, and csv-stringify's `escape_formulas` stops only the first.
 */
export function escapeForSpreadsheet(text: string): string {
  const looksLikeValue = /\p{Nd}/u.test(text) && !/\p{L}/u.test(text.replace(VALUE_WORDS, ''))
  return looksLikeValue || FORMULA.test(text) || CONSTANT.test(text) ? `'${text}` : text
}
