import MarkdownIt, { type StateBlock, type Token } from 'markdown-it'
import { OPTIONAL_END, readsAsProse } from './html-tags'
import { TooComplexToFormat } from './sanitize'

/**
 * Caps the tokens of one body. Short rows are padded to their table's width, so 100 kB of tables took 18 s and gave 41
 * MB.
 */
const MAX_BLOCK_TOKENS = 600_000

/** The deepest nesting, where a quote takes one level and a list two. Deeper text is shown as it was typed. */
const MAX_LEVEL = 200

/** The names of the end tags in each source that is being parsed. */
const endTags = new WeakMap<StateBlock, Set<string>>()

type BlockRule = (state: StateBlock, startLine: number, endLine: number, silent: boolean) => boolean

/** markdown-it, changed so that it never drops text. Its own limit on nesting would skip the rest of the page. */
export const markdown = new MarkdownIt({ html: true, linkify: true, maxNesting: MAX_LEVEL + 4 })

// With fuzzy links, a file name such as README.md becomes a link to a host in Moldova.
markdown.linkify.set({ fuzzyLink: false }).add('ftp:', null)

/** An address that normalizing would leave as it is: a path, or a short ASCII host, with nothing to encode. */
const NORMAL_ADDRESS = /^(?:https?:\/\/[a-z\d-]{1,63}(?:\.[a-z\d-]{1,60}){0,3}(?=$|\/)|(?=\/(?!\/)))[\w/.~=&?#-]*$/

// Taking each address apart and joining it again was a fifth of the time to parse a page with many links.
const normalizeLink = markdown.normalizeLink.bind(markdown)
markdown.normalizeLink = (address) => (NORMAL_ADDRESS.test(address) ? address : normalizeLink(address))

markdown.block.State = class extends markdown.block.State {
  override push(type: string, tag: string, nesting: Token['nesting']): Token {
    if (this.tokens.length > Math.min(MAX_BLOCK_TOKENS, 10_000 + 2 * this.src.length)) throw new TooComplexToFormat()
    return super.push(type, tag, nesting)
  }
}

const [paragraph, htmlBlock, table] = [ownRule('paragraph'), ownRule('html_block'), ownRule('table')]

markdown.block.ruler.before(
  'table',
  'too_deep',
  (state, ...rest) => state.level >= MAX_LEVEL && paragraph(state, ...rest),
)
markdown.block.ruler.at(
  'html_block',
  (state, line, ...rest) => !beginsProse(state, line) && htmlBlock(state, line, ...rest),
  { alt: ['paragraph', 'reference', 'blockquote'] },
)
markdown.block.ruler.at('table', tableWithEveryCell, { alt: ['paragraph', 'reference'] })

// Keeps the tokens of link definitions, whose lines are needed to find comments and omissions.
markdown.core.ruler.disable('strip_references')

/** Every token, with those inside a paragraph or an image's description. */
export function* everyToken(tokens: Token[]): Generator<Token> {
  for (const token of tokens) {
    yield token
    if (token.children) yield* everyToken(token.children)
  }
}

/** The definitions such as `[name]: address` that no link or image refers to. They show nothing. */
export function unusedDefinitions(tokens: Token[]): Token[] {
  const definitions = tokens.filter(({ type }) => type === 'reference_definition')
  if (definitions.length === 0) return []
  const used = new Set<unknown>()
  for (const { type, meta } of everyToken(tokens)) if (type === 'link_open' || type === 'image') used.add(meta?.label)
  return definitions.filter(({ meta }) => !used.has(meta?.label))
}

function ownRule(name: string): BlockRule {
  const { ruler } = new MarkdownIt().block
  ruler.enableOnly(name)
  return ruler.getRules('')[0] as BlockRule
}

function lineAt({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string {
  return src.slice((bMarks[line] ?? 0) + (tShift[line] ?? 0), eMarks[line])
}

/** Whether a line that starts like a block of HTML is a paragraph. Some such blocks run to the end of the page. */
function beginsProse(state: StateBlock, line: number): boolean {
  const text = lineAt(state, line)
  if (/^<(\?|!(?!--))/.test(text)) return true
  const [, tag, after = ''] = /^<([a-z][\w-]*)(?:>(.*)|\s|$)/i.exec(text) ?? []
  const name = tag?.toLowerCase()
  if (!name || OPTIONAL_END.has(name)) return false
  if (!['script', 'style', 'textarea', 'pre'].includes(name)) {
    if (!readsAsProse(after)) return false
    const ended = endTags.get(state) ?? new Set(state.src.toLowerCase().match(/(?<=<\/)[a-z][\w-]*/g))
    endTags.set(state, ended)
    return !ended.has(name)
  }
  const next = new RegExp(`</${name}>|<${name}[\\s>]`, 'gi')
  next.lastIndex = (state.eMarks[line] ?? 0) - text.length + 1
  return (name !== 'pre' && readsAsProse(after)) || !next.exec(state.src)?.[0].startsWith('</')
}

/** The table rule, except that a row's cells beyond the heading's are joined to its last cell and not dropped. */
function tableWithEveryCell(state: StateBlock, startLine: number, endLine: number, silent: boolean): boolean {
  const first = state.tokens.length
  if (!table(state, startLine, endLine, silent)) return false
  let [line, cells] = [0, [] as Token[]]
  for (const token of state.tokens.slice(first)) {
    if (token.type === 'tr_open') [line, cells] = [token.map?.[0] ?? 0, []]
    if (token.type === 'inline') cells.push(token)
    const last = token.type === 'tr_close' && cells.at(-1)
    if (!last) continue
    const written = lineAt(state, line)
      .trim()
      .replace(/^\|/, '')
      .split(/(?<!\\)\|/)
    const extra = written.slice(cells.length).filter((cell) => cell.trim())
    last.content = [last.content, ...extra.map((cell) => cell.trim().replaceAll('\\|', '|'))].join(' | ')
  }
  return true
}
