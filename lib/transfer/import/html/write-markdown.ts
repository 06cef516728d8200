import type { BlockContent, Heading, Literal, Parents, Table, Text } from 'mdast'
import {
  defaultHandlers,
  toMarkdown,
  type ConstructName,
  type Handle,
  type Options,
  type State,
} from 'mdast-util-to-markdown'

/** An inline HTML tag. Before the library's own `html` node, a line break would be turned into a space. */
interface Tag extends Literal {
  type: 'tag'
}

declare module 'mdast' {
  interface PhrasingContentMap {
    tag: Tag
  }
  interface RootContentMap {
    tag: Tag
  }
}

const MAY_NEED_ESCAPING = /[\\`*_~[\]<&#]|:\/\/|!$/
const WORD = /[^\s\p{P}\p{S}]/u

const NOT_PROSE: ConstructName[] = ['destinationLiteral', 'destinationRaw', 'titleQuote']

/** Skips the library's escaping for prose that needs none. Its forty patterns otherwise take two thirds of the time. */
const text: Handle = (node: Text, parent, state, info) => {
  const { value } = node
  if (!MAY_NEED_ESCAPING.test(value) && (info.before !== '\n' || /^\p{L}/u.test(value))) return value
  const escaped = defaultHandlers.text(node, parent, state, info)
  // The library leaves an underscore between letters alone, and takes half an emoji for a letter.
  const hasEmoji = /[\ud800-\udbff]/.test(value) && !state.stack.includes('autolink')
  return hasEmoji ? escaped.replace(/\\.|_/g, (found) => found.padStart(2, '\\')) : escaped
}

/**
 * Uses the marker where it is sure to be read as one, and otherwise the tag. The library would spell the letters beside it
 * as entities, and its search for other markers takes quadratic time in a long paragraph.
 */
function mark(marker: string, tag: string): Handle {
  const sign = marker.charAt(0)
  const isReadAsMarker = (outside: string, inside: string): boolean =>
    outside !== sign && (!WORD.test(outside) || (sign !== '_' && WORD.test(inside) && !/\p{Cs}/u.test(inside)))
  const handle: Handle = (node: Parents, _, state, info) => {
    const inner = state.containerPhrasing(node, { ...info, before: sign, after: sign })
    const fits =
      isReadAsMarker(info.before.slice(-1), inner.charAt(0)) && isReadAsMarker(info.after.charAt(0), inner.slice(-1))
    return fits ? marker + inner + marker : `<${tag}>${inner}</${tag}>`
  }
  return Object.assign(handle, { peek: () => sign })
}

/** Writes a heading or a table cell, where a break has to be a tag. */
function oneLine(node: Parents, state: State): string {
  const exits = [state.enter('headingAtx'), state.enter('phrasing')]
  const line = state.containerPhrasing(node, { before: ' ', after: '\n', now: { line: 1, column: 1 }, lineShift: 0 })
  for (const exit of exits) exit()
  return line
}

const RULES = { left: ':--', center: ':-:', right: '--:', none: '---' }

/** Writes a table. mdast-util-gfm-table would bring a whole Markdown parser with it. */
const table: Handle = ({ children, align }: Table, _, state) => {
  const [headers = [], ...rows] = children.map((row) =>
    row.children.map((cell) => oneLine(cell, state).replaceAll('|', '\\|')),
  )
  const rules = headers.map((_, column) => RULES[align?.[column] ?? 'none'])
  return [headers, rules, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

const OPTIONS: Options = {
  bullet: '-',
  // Three hyphens or stars after a bullet of the same kind would be read as one longer rule.
  rule: '_',
  unsafe: [
    // A bar or a colon could begin the rule under a table's headers.
    { character: '|', atBreak: true },
    { character: ':', atBreak: true, after: '-' },
    { character: '~', inConstruct: 'phrasing', notInConstruct: NOT_PROSE },
    // markdown-it would link a bare address, and take any backslash in it or after it for a part of it.
    { character: ':', after: '//', inConstruct: 'phrasing', notInConstruct: NOT_PROSE },
  ],
  handlers: {
    text,
    table,
    heading: (node: Heading, _, state) => `${'#'.repeat(node.depth)} ${oneLine(node, state)}`,
    break: (_node, _parent, { stack }) => (stack.includes('headingAtx') ? '<br>' : '\\\n'),
    tag: (node: Tag) => node.value,
    strong: mark('**', 'strong'),
    emphasis: mark('_', 'em'),
    delete: mark('~~', 'del'),
  },
}

export function writeMarkdown(blocks: BlockContent[]): string {
  return toMarkdown({ type: 'root', children: blocks }, OPTIONS).trimEnd()
}
