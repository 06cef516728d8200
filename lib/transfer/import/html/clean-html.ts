import { element, isElement, nameSet, textIn, type Element, type HtmlNode } from './tree'

const UNSEEN = nameSet('head link meta noembed noframes noscript param style template title')

export const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i

const LEFT_OUT = new Map([
  ['script', 'A script was left out.'],
  ['svg', 'An inline SVG drawing was left out.'],
  ...['button', 'input', 'select', 'textarea'].map((name) => [name, 'A form or a button was left out.'] as const),
])

const SYNONYMS = new Map(
  Object.entries({ b: 'strong', i: 'em', s: 'del', strike: 'del', tt: 'code', acronym: 'abbr', xmp: 'pre' }),
)

/** Schemes that markdown-it refuses, and shows as the link's source text. */
const REFUSED_ADDRESS = /^(javascript|vbscript|file|data):/i

export interface CleanOptions {
  /** Gathers what could not be carried over. */
  notes: Set<string>
  /** The old site, where an image or a recording whose address starts with a slash still is. */
  siteUrl?: string
}

/** Keeps what a reader saw and a page can show, with one name for each kind of element and links in place of embeds. */
export function cleanHtml(nodes: HtmlNode[], options: CleanOptions): HtmlNode[] {
  const kept: HtmlNode[] = []
  for (const node of nodes) for (const part of isElement(node) ? cleanElement(node, options) : [node]) kept.push(part)
  return kept
}

function cleanElement(node: Element, options: CleanOptions): HtmlNode[] {
  const name = SYNONYMS.get(node.name) ?? node.name
  const attributes = { ...node.attributes }
  if (UNSEEN.has(name)) return []
  if ('hidden' in attributes || HIDING_STYLE.test(attributes.style ?? '')) {
    if (textIn(node).trim()) options.notes.add('Text that its HTML hid was left out.')
    return []
  }

  const loss = LEFT_OUT.get(name)
  if (loss) {
    options.notes.add(loss)
    return []
  }

  if (name === 'iframe' || name === 'embed' || name === 'object') {
    const href = addressOf(attributes.src ?? attributes.data, options.siteUrl)?.replace(/^\/\//, 'https://')
    if (!href) return cleanHtml(node.children.filter(isElement), options)
    return [' ', element('a', [attributes.title?.trim() || href], { href }), ' ']
  }

  if (name === 'a') attributes.href = addressOf(attributes.href)
  // Lazy loaders keep a placeholder in `src`.
  if (attributes.src || attributes['data-src']) {
    attributes.src = addressOf(attributes['data-src'] || attributes.src, options.siteUrl)
  }
  if (attributes.poster) attributes.poster = addressOf(attributes.poster, options.siteUrl)
  if (name === 'img' && !attributes.src) {
    options.notes.add('An image that has no web address was left out.')
    return []
  }
  // The old site's player script is not imported, so the browser's controls are needed.
  if (name === 'audio' || name === 'video') attributes.controls = ''
  const cleaned = element(name, cleanHtml(node.children, options), attributes)
  // On the old site, only a style kept a download button apart from the file's name before it.
  return 'download' in attributes ? [' ', cleaned] : [cleaned]
}

export function addressOf(given: string | undefined, siteUrl?: string): string | undefined {
  const address = given?.trim().replace(/\p{Cc}/gu, '')
  if (!address || REFUSED_ADDRESS.test(address)) return undefined
  const whole = siteUrl && /^\/(?!\/)/.test(address) ? (URL.parse(address, siteUrl)?.href ?? address) : address
  return whole.replaceAll(' ', '%20')
}
