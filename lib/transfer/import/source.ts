import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { formatBytes, quoted } from '@/lib/platform/words'

const CHUNK_BYTES = 128 * 1024

/** A file that is read piece by piece: from memory, from an upload's parts, or from inside a zip. */
export interface Source {
  name: string
  size: number
  /** The bytes from `start` up to `end`, by default all of them. */
  read: (start?: number, end?: number) => Promise<Buffer>
}

export function sourceOf(name: string, { buffer, byteOffset, length }: Uint8Array): Source {
  const bytes = Buffer.from(buffer, byteOffset, length)
  return { name, size: length, read: (start, end) => Promise.resolve(bytes.subarray(start, end)) }
}

/** A file's text in pieces, without its byte order mark. `remedy` says how to save this kind of file as UTF-8. */
export async function* textOf(source: Source, remedy = 'Save it again as UTF-8.'): AsyncGenerator<string> {
  requireTextWithinLimit(source.size)
  const decoder = new TextDecoder('utf-8', { fatal: true })
  const notUtf8 = (): Refusal => new Refusal('VALIDATION', `${quoted(source.name)} is not UTF-8 text. ${remedy}`)

  for (let start = 0; start < source.size; start += CHUNK_BYTES) {
    const end = Math.min(start + CHUNK_BYTES, source.size)
    const bytes = await source.read(start, end)
    // UTF-16 without a byte order mark is valid UTF-8, with a NUL beside each letter.
    if (start === 0 && bytes.subarray(0, 4).includes(0)) throw notUtf8()
    let text: string
    try {
      text = decoder.decode(bytes, { stream: end < source.size })
    } catch {
      throw notUtf8()
    }
    yield text
    await yieldToEventLoop()
  }
}

export function requireTextWithinLimit(bytes: number): void {
  if (bytes <= LIMITS.importTextBytes) return
  const limit = formatBytes(LIMITS.importTextBytes)
  throw new Refusal(
    'TOO_LARGE',
    `An import holds at most ${limit} of text, once unpacked. Split it into several files.`,
  )
}

/** Called as rows are found, so that too long a file is refused before the rest is read. */
export function requireRowsWithinLimit(rows: number): void {
  if (rows <= LIMITS.importRows) return
  const limit = LIMITS.importRows.toLocaleString('en')
  throw new Refusal('TOO_LARGE', `An import holds at most ${limit} rows or posts. Split it into several files.`)
}
