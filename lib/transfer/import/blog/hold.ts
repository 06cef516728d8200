import { createHash } from 'node:crypto'
import { hold } from '@/lib/transfer/import/hold'
import { MAX_HTML_BYTES, requireHtmlWithinLimit } from '@/lib/transfer/import/html/limits'

/** A copy. V8 keeps a parser's whole chunk alive for the sake of one slice of it. */
export const detach = (text: string): string => Buffer.from(text).toString()

/** One that is too large is not kept, and is refused when its turn comes. */
export function holdBody(html: string): () => string {
  const size = Buffer.byteLength(html)
  const held = hold(size > MAX_HTML_BYTES ? '' : html)
  return () => {
    requireHtmlWithinLimit(size)
    return held()
  }
}

export const digestOf = (parts: unknown[]): string => createHash('sha256').update(parts.join('\0')).digest('base64')
