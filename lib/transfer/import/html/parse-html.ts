import { Parser } from 'htmlparser2'
import { nestedTooDeeply, requireElementsWithinLimit, requireHtmlWithinLimit } from './limits'
import { element, isElement, type HtmlNode } from './tree'

/** The parser's time grows with the square of the depth, and every later step recurses. */
const MAX_DEPTH = 200

/** Parses HTML into a tree, without its comments. */
export function parseHtml(html: string): HtmlNode[] {
  requireHtmlWithinLimit(Buffer.byteLength(html))
  const root = element('')
  const open = [root]
  const siblings = (): HtmlNode[] => (open.at(-1) ?? root).children
  let elements = 0

  new Parser({
    onopentag(name, attributes) {
      if (open.length > MAX_DEPTH) throw nestedTooDeeply('HTML elements', MAX_DEPTH)
      requireElementsWithinLimit(++elements)
      const child = element(name, [], attributes)
      siblings().push(child)
      open.push(child)
    },
    onclosetag: () => void open.pop(),
    ontext(text) {
      const nodes = siblings()
      const last = nodes.at(-1)
      if (last === undefined || isElement(last)) nodes.push(text)
      else nodes[nodes.length - 1] = last + text
    },
  }).end(html.replace(/\r\n?/g, '\n').replaceAll('\0', '').toWellFormed())
  return root.children
}
