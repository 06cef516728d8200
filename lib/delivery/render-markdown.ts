import MarkdownIt, { type Token } from 'markdown-it'
import { sanitize, TooIntricate } from './sanitize'

/** Short rows are padded to their table's width: unchecked, 100 kB of such tables took 18 s and gave 41 MB. */
const MAX_BLOCK_TOKENS = 600_000

/** One long address can be cited by reference any number of times: unchecked, 25 kB gave 39 MB. */
const MAX_ADDRESS_CHARACTERS = 4 * 1024 * 1024

const markdown = new MarkdownIt({ html: true, linkify: true })

// Otherwise a file name such as README.md becomes a link to a host in Moldova.
markdown.linkify.set({ fuzzyLink: false })

markdown.block.State = class extends markdown.block.State {
  override push(type: string, tag: string, nesting: Token['nesting']): Token {
    if (this.tokens.length > Math.min(MAX_BLOCK_TOKENS, 10_000 + 2 * this.src.length)) throw new TooIntricate()
    return super.push(type, tag, nesting)
  }
}

/** Markdown as HTML that is safe in any page. A body too intricate to format in linear time is shown as plain text. */
export function renderMarkdown(body: string): string {
  try {
    const tokens = markdown.parse(body, {})
    if (addressCharacters(tokens) > MAX_ADDRESS_CHARACTERS) throw new TooIntricate()
    return sanitize(markdown.renderer.render(tokens, markdown.options, {}))
  } catch (error) {
    if (!(error instanceof TooIntricate)) throw error
    return `<pre>${markdown.utils.escapeHtml(body)}</pre>\n`
  }
}

// The first render compiles the link patterns, which took 30 ms. Better at start than for a launch's first reader.
for (let round = 0; round < 2; round += 1)
  renderMarkdown('# A\n\n**B** [c](https://example.com) https://example.com &amp;')

function addressCharacters(tokens: Token[]): number {
  let sum = 0
  for (const { attrs, children } of tokens) {
    for (const [, value] of attrs ?? []) sum += String(value).length
    if (children) sum += addressCharacters(children)
  }
  return sum
}
