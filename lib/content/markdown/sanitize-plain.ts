/** A tag, a quotation mark that needs no escape in text, or a stray bracket. */
const MARKUP = /<(\/?)([a-z][a-z\d]*)([^<>]*)>|&quot;|[<>]/g

const UNUSUAL_REFERENCE = /&(?!(?:amp|lt|gt|quot);)/

/** An address whose start shows that the sanitizer allows it. */
const ADDRESS = '(?:https?://|[/#])[^"]*'
const TITLE = '(?: title="[^"]+")?'

const FLOW = ['', 'blockquote', 'li']

interface Element {
  /** All that may stand between its name and its `>`. */
  attributes: RegExp
  /** The elements that it may stand directly in, where `''` is the top. Elsewhere a parser might close its parent. */
  parents?: string[]
  isVoid?: boolean
}

const NONE = /^$/
const CELL: Element = {
  attributes: /^(?: style="text-align:(?:left|center|right)"| align="[a-z]+")?$/,
  parents: ['tr'],
}

const alike = (names: string, element: Element): [string, Element][] => names.split(' ').map((name) => [name, element])

/** The elements that Markdown makes, each with the attributes that it gives them. */
const ELEMENTS = new Map<string, Element>([
  ...alike('p h1 h2 h3 h4 h5 h6 blockquote pre ul table', { attributes: NONE, parents: FLOW }),
  ...alike('em strong s', { attributes: NONE }),
  ...alike('thead tbody', { attributes: NONE, parents: ['table'] }),
  ...alike('th td', CELL),
  ['tr', { attributes: NONE, parents: ['thead', 'tbody'] }],
  ['ol', { attributes: /^(?: start="\d+")?$/, parents: FLOW }],
  ['li', { attributes: NONE, parents: ['ul', 'ol'] }],
  ['code', { attributes: /^(?: class="language-[\w+#.-]+")?$/ }],
  ['a', { attributes: new RegExp(`^ href="${ADDRESS}"${TITLE}$`) }],
  ['img', { attributes: new RegExp(`^ src="${ADDRESS}" alt="[^"]*"${TITLE}(?: /)?$`), isVoid: true }],
  ['br', { attributes: /^(?: \/)?$/, isVoid: true }],
  ['hr', { attributes: /^(?: \/)?$/, parents: FLOW, isVoid: true }],
])

/** Far below the depth at which the sanitizer gives up. */
const MAX_DEPTH = 64

/**
 * Gives what the sanitizer would, in a tenth of its time, for well-formed HTML of only the harmless kinds that Markdown
 * makes. For any other HTML it gives undefined. It trusts nothing about where the HTML came from.
 */
export function sanitizePlain(html: string): string | undefined {
  if (UNUSUAL_REFERENCE.test(html)) return undefined
  const open: string[] = []
  let [clean, copied] = ['', 0]
  MARKUP.lastIndex = 0
  for (let found = MARKUP.exec(html); found; found = MARKUP.exec(html)) {
    const { 0: source, 1: slash, 2: name, 3: attributes = '', index } = found
    let written: string | undefined
    if (!name) written = source === '&quot;' ? '"' : undefined
    else if (slash) written = !attributes && open.pop() === name ? source : undefined
    else written = openElement(open, source, name, attributes)
    if (written === undefined) return undefined
    if (written === source) continue
    clean += html.slice(copied, index) + written
    copied = index + source.length
  }
  return open.length === 0 ? clean + html.slice(copied) : undefined
}

/** Adds an element to those that are open, and gives its tag as the sanitizer writes it. */
function openElement(open: string[], source: string, name: string, attributes: string): string | undefined {
  const element = ELEMENTS.get(name)
  const parent = open.at(-1) ?? ''
  if (!element?.attributes.test(attributes) || element.parents?.includes(parent) === false) return undefined
  if (open.length >= MAX_DEPTH || (name === 'a' && parent === 'a')) return undefined
  if (element.isVoid) return attributes.endsWith(' /') ? source : `<${name}${attributes} />`
  open.push(name)
  return element === CELL ? source.replace('style="text-align:', 'align="') : source
}
