import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { formatBytes } from '@/lib/platform/words'

/** More than a version holds, because much of a page builder's HTML is markup that Markdown does without. */
export const MAX_HTML_BYTES = 2 * LIMITS.versionBytes

export function requireHtmlWithinLimit(bytes: number): void {
  if (bytes <= MAX_HTML_BYTES) return
  throw new Refusal('TOO_LARGE', `Its HTML is over ${formatBytes(MAX_HTML_BYTES)}. Split it into several posts.`)
}

/** A conversion never yields to the ticker, and this many elements take up to 2 s. */
const MAX_ELEMENTS = 100_000

export function requireElementsWithinLimit(count: number): void {
  if (count <= MAX_ELEMENTS) return
  const limit = MAX_ELEMENTS.toLocaleString('en')
  throw new Refusal('TOO_LARGE', `It has more than ${limit} lines or HTML elements. Split it into several posts.`)
}

export function nestedTooDeeply(what: string, limit: number): Refusal {
  return new Refusal(
    'VALIDATION',
    `Its ${what} are nested more than ${limit} deep. Look for tags that are never closed, and export it again.`,
  )
}
