import { requireElementsWithinLimit, requireHtmlWithinLimit } from '@/lib/transfer/import/html/limits'
import { parseHtml } from '@/lib/transfer/import/html/parse-html'
import type { Tidying } from '@/lib/transfer/import/html/tidy'
import { toMarkdown } from '@/lib/transfer/import/html/to-markdown'
import { withParagraphs } from './paragraphs'
import { expandShortcodes, withCaptions, type Expanding } from './shortcodes'

/** A block that stores no HTML. Its settings are JSON in which WordPress escapes `<` and `>`. */
const EMPTY_BLOCK = /<!-- wp:([a-z][\w/-]{0,100}) ([^<>]*)\/-->/g

const NOTED_NAMES = 10

interface Surroundings extends Tidying, Expanding {
  /** The HTML of a synced pattern, which WordPress keeps apart from the posts that show it. */
  pattern?: (id: string) => string | undefined
}

/** A post's content as WordPress stores it, from either editor. */
export function wordpressToMarkdown(html: string, surroundings: Surroundings = { notes: new Set() }): string {
  requireHtmlWithinLimit(Buffer.byteLength(html))
  const hasBlocks = html.includes('<!-- wp:')
  if (!hasBlocks) requireElementsWithinLimit(html.match(/[\r\n]\s*/g)?.length ?? 0)
  const whole = hasBlocks ? fillBlocks(html, surroundings) : html
  const nodes = withCaptions(parseHtml(expandShortcodes(whole, surroundings)))
  return toMarkdown(hasBlocks ? nodes : withParagraphs(nodes), surroundings)
}

function fillBlocks(html: string, { pattern, notes }: Surroundings): string {
  let added = 0
  const filled = html.replace(EMPTY_BLOCK, (whole, name: string, settings: string) => {
    const content = name === 'block' ? pattern?.(/"ref":(\d+)/.exec(settings)?.[1] ?? '') : undefined
    requireHtmlWithinLimit((added += content?.length ?? 0))
    return content ?? whole
  })
  const names = [...new Set(Array.from(filled.matchAll(EMPTY_BLOCK), ([, name]) => name))].slice(0, NOTED_NAMES)
  if (names.length > 0) notes.add(`These blocks have no content in the export, and were left out: ${names.join(', ')}.`)
  return filled
}
