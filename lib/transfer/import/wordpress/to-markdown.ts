import type { CleanOptions } from '@/lib/transfer/import/html/clean-html'
import { requireElementsWithinLimit, requireHtmlWithinLimit } from '@/lib/transfer/import/html/limits'
import { parseHtml } from '@/lib/transfer/import/html/parse-html'
import { toMarkdown } from '@/lib/transfer/import/html/to-markdown'
import { element, isBlock, isElement, nameSet, type HtmlNode } from '@/lib/transfer/import/html/tree'
import { expandShortcodes, withCaptions, type ShortcodeOptions } from './shortcodes'

/** A block that stores no HTML. Its settings are JSON in which WordPress escapes `<` and `>`. */
const EMPTY_BLOCK = /<!-- wp:([a-z][\w/-]{0,100}) ([^<>]*)\/-->/g

const NOTED_NAMES = 10

interface ConvertOptions extends CleanOptions, ShortcodeOptions {
  /** The HTML of a synced pattern, which WordPress keeps apart from the posts that show it. */
  pattern?: (id: string) => string | undefined
}

/** Converts a post's content as WordPress stores it, from either editor. */
export function wordpressToMarkdown(html: string, options: ConvertOptions = { notes: new Set() }): string {
  requireHtmlWithinLimit(Buffer.byteLength(html))
  const hasBlocks = html.includes('<!-- wp:')
  if (!hasBlocks) requireElementsWithinLimit(html.match(/[\r\n]\s*/g)?.length ?? 0)
  const whole = hasBlocks ? fillBlocks(html, options) : html
  const nodes = withCaptions(parseHtml(expandShortcodes(whole, options)))
  return toMarkdown(hasBlocks ? nodes : withParagraphs(nodes), options)
}

function fillBlocks(html: string, { pattern, notes }: ConvertOptions): string {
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

const VERBATIM = nameSet('pre audio video picture object script style svg math')

/** Adds the paragraphs that the classic editor does not store. A blank line becomes an empty `p`, and a newline a break. */
function withParagraphs(nodes: HtmlNode[], inBlock = true): HtmlNode[] {
  const isEdge = (node: HtmlNode | undefined): boolean => (node === undefined ? inBlock : isBlock(node))

  return nodes.flatMap((node, index) => {
    if (isElement(node)) {
      return VERBATIM.has(node.name) ? node : { ...node, children: withParagraphs(node.children, isBlock(node)) }
    }
    const previous = nodes[index - 1]
    let text = isEdge(previous) ? node.trimStart() : node
    if (isEdge(nodes[index + 1])) text = text.trimEnd()
    if (!text.includes('\n')) return text

    return text.split(/(\n[ \t\n]*)/).flatMap((part, place, parts): HtmlNode | [] => {
      if (place % 2 === 0) return part || []
      if (part.includes('\n', 1)) return element('p')
      const followsBreak = place === 1 && !parts[0]?.trim() && isElement(previous) && previous.name === 'br'
      return followsBreak ? [] : element('br')
    })
  })
}
