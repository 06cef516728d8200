import type { BlockContent, Heading, List, PhrasingContent } from 'mdast'
import { cleanHtml, type CleanOptions } from './clean-html'
import { inlineOf } from './inline'
import { nestedTooDeeply, requireHtmlWithinLimit } from './limits'
import { tableOf } from './table'
import { element, findElement, isBlank, isBlock, isElement, nameSet, textIn, type Element, type HtmlNode } from './tree'
import { closingTag, isKept, openingTag, writeHtml } from './write-html'
import { writeMarkdown } from './write-markdown'

/**
 * Markdown that renders as the HTML did. turndown and node-html-markdown turn `&lt;script&gt;` into a tag, and the
 * second takes 15 s for 1 MB. hast-util-to-mdast is faithful, but takes 4 ms for a 4 kB post.
 */
export function toMarkdown(nodes: HtmlNode[], options: CleanOptions = { notes: new Set() }): string {
  return writeMarkdown(blocksOf(cleanHtml(nodes, options)))
}

/** markdown-it drops what lies deeper than 100 levels, and a list takes two. */
const MAX_LEVELS = 30

const LOST_IN_A_FENCE = nameSet('a img strong em del')

interface Nesting {
  /** The inline elements that are open around this block. Markdown has to repeat them inside each paragraph. */
  around: Element[]
  /** How deep this block is in lists and quotations. */
  level: number
  /** Counted over the whole text, since one long link around many paragraphs is copied into each. */
  repeated: { characters: number }
}

function blocksOf(
  nodes: HtmlNode[],
  nesting: Nesting = { around: [], level: 0, repeated: { characters: 0 } },
): BlockContent[] {
  if (nesting.level > MAX_LEVELS) throw nestedTooDeeply('lists and quotations', MAX_LEVELS)
  const blocks: BlockContent[][] = []
  let run: HtmlNode[] = []
  for (const node of nodes) {
    if (isElement(node) && (isBlock(node) || findElement(node, isBlock))) {
      blocks.push(paragraphOf(run, nesting), blockOf(node, nesting))
      run = []
    } else run.push(node)
  }
  return [...blocks, paragraphOf(run, nesting)].flat()
}

function blockOf(node: Element, nesting: Nesting): BlockContent[] {
  const { name, children } = node
  const html = (value = writeHtml(node)): BlockContent => ({ type: 'html', value })
  const framed = (): BlockContent[] => [html(openingTag(node)), ...blocksOf(children, nesting), html(closingTag(node))]

  if (/^h[1-6]$/.test(name)) {
    const words = lineOf(children, nesting)
    return words.length > 0 ? [{ type: 'heading', depth: Number(name[1]) as Heading['depth'], children: words }] : []
  }
  switch (name) {
    case 'hr':
      return [{ type: 'thematicBreak' }]
    case 'blockquote':
      return [{ type: 'blockquote', children: blocksOf(children, { ...nesting, level: nesting.level + 1 }) }]
    case 'ul':
    case 'ol':
      return 'reversed' in node.attributes ? [html()] : listOf(node, nesting)
    case 'pre':
      return findElement(node, (inner) => LOST_IN_A_FENCE.has(inner.name)) ? [html()] : codeOf(node)
    case 'table':
      return [tableOf(node) ?? html()]
    case 'dl':
    case 'summary':
    case 'figcaption':
      return isEmpty(node) ? [] : [html()]
    case 'figure':
      return children.some(isCaption) ? framed() : blocksOf(children, nesting)
    case 'aside':
    case 'audio':
    case 'details':
    case 'video':
      return framed()
  }
  const opens = !isBlock(node) && isKept(node) && !nesting.around.some((open) => open.name === name)
  return blocksOf(children, opens ? { ...nesting, around: [...nesting.around, node] } : nesting)
}

const isEmpty = (node: Element): boolean =>
  isBlank(textIn(node)) && !findElement(node, ({ attributes }) => 'src' in attributes)

const isCaption = (node: HtmlNode): boolean => isElement(node) && node.name === 'figcaption' && !isEmpty(node)

function lineOf(nodes: HtmlNode[], { around, repeated }: Nesting): PhrasingContent[] {
  if (nodes.every(isBlank)) return []
  for (const open of around) repeated.characters += openingTag(open).length
  requireHtmlWithinLimit(repeated.characters)
  return inlineOf(around.reduceRight((children, open) => [{ ...open, children }], nodes))
}

function paragraphOf(nodes: HtmlNode[], nesting: Nesting): BlockContent[] {
  const words = lineOf(nodes, nesting)
  const endsLine = (node: PhrasingContent | undefined): boolean => !node || node.type === 'break'
  // An address on a line of its own is how WordPress stores an embed.
  const children = words.map((node, index): PhrasingContent => {
    const isEmbed = node.type === 'text' && /^https?:\/\/\S+$/.test(node.value)
    return isEmbed && endsLine(words[index - 1]) && endsLine(words[index + 1])
      ? { type: 'link', url: node.value, children: [node] }
      : node
  })
  return children.length > 0 ? [{ type: 'paragraph', children }] : []
}

function listOf({ name, attributes, children }: Element, nesting: Nesting): List[] {
  // Editors put a nested list beside its item as often as inside it.
  const items: HtmlNode[][] = []
  for (const child of children) {
    if (isElement(child) && child.name === 'li') items.push([element('div', child.children)])
    else if (items.length > 0) items.at(-1)?.push(child)
    else if (!isBlank(child)) items.push([child])
  }
  if (items.length === 0) return []

  const list: List = {
    type: 'list',
    ordered: name === 'ol',
    start: /^\d{1,8}$/.test(attributes.start ?? '') ? Number(attributes.start) : 1,
    spread: false,
    children: items.map((nodes) => {
      const blocks = blocksOf(nodes, { ...nesting, level: nesting.level + 1 })
      return { type: 'listItem', spread: blocks.slice(1).some(({ type }) => type !== 'list'), children: blocks }
    }),
  }
  return [list]
}

function codeOf(pre: Element): BlockContent[] {
  const classes = [findElement(pre, ({ name }) => name === 'code'), pre].map((node) => node?.attributes.class).join(' ')
  const lang = /(?:^|\s)(?:language-|lang-|brush: ?)([\w+#-]+)/.exec(classes)?.[1]
  const value = textIn(pre).replace(/^\n/, '').trimEnd()
  return value ? [{ type: 'code', lang, value }] : []
}
