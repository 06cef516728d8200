import { createHash } from 'node:crypto'
import { MAX_HTML_BYTES, requireHtmlWithinLimit } from '@/lib/import/html/limits'

/** A copy. V8 keeps a parser's whole chunk alive for the sake of one slice of it. */
export const detach = (text: string): string => Buffer.from(text).toString()

/** Keeps a body until its turn as UTF-8, which is off the heap and half the size of a string with one curly quote. */
export function holdBody(html: string): () => string {
  const size = Buffer.byteLength(html)
  // Not from Buffer's pool, where each body would keep 8 kB alive.
  const bytes = Buffer.alloc(size > MAX_HTML_BYTES ? 0 : size)
  bytes.write(html)
  return () => {
    requireHtmlWithinLimit(size)
    return bytes.toString()
  }
}

export const digestOf = (parts: unknown[]): string => createHash('sha256').update(parts.join('\0')).digest('base64')
