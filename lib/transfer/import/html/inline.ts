import type { PhrasingContent } from 'mdast'
import { collapseSpaces, isBlock, isElement, type Element, type HtmlNode } from './tree'
import { closingTag, isKept, openingTag } from './write-html'

const MARKS = new Map<string, 'strong' | 'emphasis' | 'delete'>([
  ['strong', 'strong'],
  ['em', 'emphasis'],
  ['del', 'delete'],
])

/** The contents of one paragraph, heading or cell, with white space as a browser shows it. */
export function inlineOf(nodes: HtmlNode[]): PhrasingContent[] {
  const line: PhrasingContent[] = []
  addAll(line, nodes, [])
  return splitEdges(line).core
}

/** `within` names the links and marks that are open, since Markdown cannot put one inside another of its kind. */
function addAll(line: PhrasingContent[], nodes: HtmlNode[], within: string[]): void {
  for (const node of nodes) {
    if (isElement(node)) addElement(line, node, within)
    else add(line, { type: 'text', value: node })
  }
}

function addElement(line: PhrasingContent[], node: Element, within: string[]): void {
  const { name, attributes, children } = node
  const title = attributes.title && collapseSpaces(attributes.title)

  if (name === 'br') return add(line, { type: 'break' })
  if (name === 'img') {
    return add(line, { type: 'image', url: attributes.src ?? '', alt: collapseSpaces(attributes.alt ?? ''), title })
  }
  if (isBlock(node)) return addAll(line, [' ', ...children, ' '], within)
  if (!isKept(node) || within.includes(name) || (name === 'a' && !attributes.href)) {
    return addAll(line, children, within)
  }
  if (!MARKS.has(name) && name !== 'a' && name !== 'code') {
    add(line, { type: 'tag', value: openingTag(node) })
    addAll(line, children, within)
    return add(line, { type: 'tag', value: closingTag(node) })
  }

  const inner: PhrasingContent[] = []
  addAll(inner, children, [...within, name])
  const { before, core, after } = splitEdges(inner)
  for (const part of before.concat(core.length > 0 ? wrap(node, core) : [], after)) add(line, part)
}

function wrap({ name, attributes }: Element, children: PhrasingContent[]): PhrasingContent[] {
  const mark = MARKS.get(name)
  if (mark) return [{ type: mark, children }]
  if (name === 'a') {
    return [{ type: 'link', url: attributes.href ?? '', title: collapseSpaces(attributes.title ?? ''), children }]
  }
  const [only] = children
  if (children.length === 1 && only?.type === 'text') return [{ type: 'inlineCode', value: only.value }]
  return [{ type: 'tag', value: '<code>' }, ...children, { type: 'tag', value: '</code>' }]
}

/** Appends a node. Neighbouring texts are joined, or `1` and `.` would each look harmless to the escaping. */
function add(line: PhrasingContent[], node: PhrasingContent): void {
  const last = line.at(-1)
  if ('value' in node && node.value === '') return
  if (last?.type === 'text' && node.type === 'text') last.value += node.value
  else if (last?.type === 'inlineCode' && node.type === 'inlineCode') last.value += node.value
  else line.push(node)
}

/** Markdown wants the spaces and breaks at either end of a mark outside it, and no space beside a break. */
function splitEdges(line: PhrasingContent[]): Record<'before' | 'core' | 'after', PhrasingContent[]> {
  for (const [index, node] of line.entries()) {
    if (node.type !== 'text') continue
    node.value = collapseSpaces(node.value)
    if (line[index - 1]?.type === 'break') node.value = node.value.replace(/^ /, '')
    if (line[index + 1]?.type === 'break') node.value = node.value.replace(/ $/, '')
  }
  const parts = line.filter((node) => node.type !== 'text' || node.value !== '')
  const shows = (node: PhrasingContent): boolean =>
    node.type === 'text' ? /\S/.test(node.value) : node.type !== 'break'
  const start = parts.findIndex(shows)
  if (start < 0) return { before: parts, core: [], after: [] }

  const end = parts.findLastIndex(shows) + 1
  const [before, core, after] = [parts.slice(0, start), parts.slice(start, end), parts.slice(end)]
  const [first, last] = [core[0], core.at(-1)]
  if (first?.type === 'text') {
    const value = first.value.trimStart()
    before.push({ type: 'text', value: first.value.slice(0, -value.length) })
    first.value = value
  }
  if (last?.type === 'text') {
    const value = last.value.trimEnd()
    after.unshift({ type: 'text', value: last.value.slice(value.length) })
    last.value = value
  }
  return { before, core, after }
}
