import { escapeMarkup } from '@/lib/platform/words'
import { collapseSpaces, isBlock, isElement, nameSet, type Element, type HtmlNode } from './tree'

/** The tags that a page may have and that mean something without the old site's styles. */
const TAGS = nameSet(`h1 h2 h3 h4 h5 h6 p blockquote pre hr br ul ol li dl dt dd figure figcaption details summary aside
  table caption thead tbody tfoot tr th td a abbr bdi bdo cite code del dfn em ins kbd mark q rp rt ruby samp small strong
  sub sup time u var wbr img video audio source track`)

const ATTRIBUTES =
  nameSet(`href src alt title dir lang controls loop muted poster type kind srclang label start reversed
  align colspan rowspan scope open datetime`)

const VOID = nameSet('br hr img source track wbr')

const STARTS_A_LINE = nameSet('tr dt dd li')

export const isKept = (node: Element): boolean => TAGS.has(node.name)

export function openingTag({ name, attributes }: Element): string {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined || !ATTRIBUTES.has(key)) return ''
    return value ? ` ${key}="${escapeMarkup(collapseSpaces(value))}"` : ` ${key}`
  })
  return `<${name}${written.join('')}>`
}

export const closingTag = ({ name }: Element): string => (VOID.has(name) ? '' : `</${name}>`)

/** Writes a block of HTML for use inside Markdown, and so without the blank lines that would end it. */
export function writeHtml(node: HtmlNode, preformatted = false): string {
  if (!isElement(node))
    return preformatted ? escapeMarkup(node).replaceAll('\n', '&#10;') : escapeMarkup(collapseSpaces(node))
  const inner = node.children.map((child) => writeHtml(child, preformatted || node.name === 'pre')).join('')
  if (!isKept(node)) return isBlock(node) ? `<div>${inner}</div>` : inner
  const html = openingTag(node) + inner + closingTag(node)
  return STARTS_A_LINE.has(node.name) && !preformatted ? `\n${html}` : html
}
