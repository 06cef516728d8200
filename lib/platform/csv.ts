import { stringify } from 'csv-stringify/sync'
import { download } from './download'
import { streamOf } from './stream-of'

const CSV = { record_delimiter: 'windows', quoted_string: true } as const

/** A CSV download that holds one batch of lines at a time. Pass users' text through `keepText` first. */
export function downloadCsv(name: string, head: string[], batches: AsyncIterable<string[][]>): Response {
  async function* lines(): AsyncGenerator<string> {
    // Without the byte order mark, Excel reads UTF-8 in the system's code page.
    yield stringify([head], { ...CSV, bom: true })
    for await (const batch of batches) yield stringify(batch, CSV)
  }
  return download(streamOf(lines()), name, 'text/csv; charset=utf-8')
}
