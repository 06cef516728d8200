import { element, isBlock, isElement, namesOf, type HtmlNode } from '@/lib/transfer/import/html/tree'

const VERBATIM = namesOf('pre audio video picture object script style svg math')

/** The classic editor stores no paragraphs. A blank line ends one, here as an empty `p`, and a newline is a break. */
export function withParagraphs(nodes: HtmlNode[], inBlock = true): HtmlNode[] {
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
