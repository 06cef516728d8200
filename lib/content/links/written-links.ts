import type { Token } from 'markdown-it'
import { markdown } from '@/lib/content/markdown/parse-markdown'
import { TooComplexToFormat } from '@/lib/content/markdown/sanitize'
import { withoutComments } from '@/lib/content/markdown/without-comments'

/** Whatever might be a link's address, in any syntax and also in code. */
const CANDIDATE = /(?:\][(:][\s>]{0,20}<?|href\s{0,20}=\s{0,20}["']?)([^\s"'>)\]]+)|https?:\/\/[^\s"'<>)\]]+/gi

const ANCHOR = /<a\s(?:[^<>]*?\s)??href\s*=\s*(?:"([^"<>]*)"|'([^'<>]*)'|([^\s<>]+))/gi

/** Whether a run of text is worth parsing for links. */
const MAY_LINK = /[\]<]|:\/\//

/**
 * What `resolve` makes of the links that readers get in a body, so none in code or in a comment. Parsing is most of
 * the cost, so a body is parsed only if something in it resolves, and then only its paragraphs that may have a link.
 */
export function writtenLinks(body: string, resolve: (address: string) => string | undefined): string[] {
  if (!hasCandidate(body, resolve)) return []
  try {
    const [env, blocks] = [{}, [] as Token[]]
    markdown.block.parse(withoutComments(body).replace(/\r\n?/g, '\n'), markdown, env, blocks)
    const tokens = blocks.flatMap((block) => {
      if (block.type !== 'inline') return block
      const inline: Token[] = []
      if (MAY_LINK.test(block.content)) markdown.inline.parse(block.content, markdown, env, inline)
      return inline
    })
    // A definition may be cited any number of times.
    return [...new Set(tokens.flatMap(addressesIn))].flatMap((address) => resolve(address) ?? [])
  } catch (error) {
    // Such a body is shown as plain text.
    if (error instanceof TooComplexToFormat) return []
    throw error
  }
}

function hasCandidate(body: string, resolve: (address: string) => string | undefined): boolean {
  for (const [whole, address = whole] of body.matchAll(CANDIDATE)) if (resolve(address)) return true
  return false
}

function addressesIn(token: Token): string[] {
  if (token.type === 'link_open') return [String(token.attrGet('href'))]
  if (token.type !== 'html_inline' && token.type !== 'html_block') return []
  return Array.from(token.content.matchAll(ANCHOR), ([, double, single, bare]) => double ?? single ?? bare ?? '')
}
