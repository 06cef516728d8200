export interface Element {
  name: string
  attributes: Record<string, string | undefined>
  children: HtmlNode[]
}

/** A string is text, with its entities decoded. */
export type HtmlNode = Element | string

export const nameSet = (names: string): Set<string> => new Set(names.split(/\s+/))

const BLOCKS = nameSet(`address article aside blockquote caption center dd details div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol p pre section summary table tbody td tfoot th thead
  tr ul`)

export function element(name: string, children: HtmlNode[] = [], attributes: Element['attributes'] = {}): Element {
  return { name, attributes, children }
}

export const isElement = (node: HtmlNode | undefined): node is Element => typeof node === 'object'

export const isBlock = (node: HtmlNode | undefined): boolean => isElement(node) && BLOCKS.has(node.name)

export const isBlank = (node: HtmlNode): boolean => !isElement(node) && node.trim() === ''

export const classesOf = (node: Element): string[] => node.attributes.class?.split(/\s+/) ?? []

/** The first element inside this one that passes the test. */
export function findElement(parent: Element, test: (node: Element) => boolean): Element | undefined {
  for (const child of parent.children) {
    const found = isElement(child) && (test(child) ? child : findElement(child, test))
    if (found) return found
  }
  return undefined
}

/** A node's text, in which breaks and the ends of blocks become newlines. */
export function textIn(node: HtmlNode): string {
  if (!isElement(node)) return node
  const text = node.children.map(textIn).join('')
  return node.name === 'br' || isBlock(node) ? `${text}\n` : text
}

/** Collapses white space as a browser does, which leaves a no-break space alone. */
export const collapseSpaces = (text: string): string => text.replace(/[ \t\n\f\r]{2,}|[\t\n\f\r]/g, ' ')
