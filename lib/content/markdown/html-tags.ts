/**
 * A tag or a harmless comment. Quotes count only around a value, and `<` only within them, so a stray one cannot
 * swallow a page.
 */
const MARKUP =
  /<!--\s*(?:more\s*)?-->|<!---?>|<(\/?)([a-z][\w-]*(?::[\w-]+)?)(?=[\s/>])((?:[^<>"'=]|=\s*(?:"[^"]*"|'[^']*')|=(?!\s*["']))*)>/gi

/** Enough of what follows a tag to tell a sentence from code. */
const LOOKAHEAD = 80

/** The elements whose end tags HTML lets an author leave out. */
export const OPTIONAL_END = new Set('p li dt dd tr td th thead tbody tfoot caption colgroup rt'.split(' '))

export interface HtmlTag {
  name: string
  source: string
  closes: boolean
  /** The source between the tag's name and its `>`. */
  attributes: string
  /** The start of the text after the tag. */
  after: string
}

/** Some HTML as its tags and the text between them. The comments that `withoutComments` leaves are dropped. */
export function splitHtml(html: string): (HtmlTag | string)[] {
  const pieces: (HtmlTag | string)[] = []
  let at = 0
  for (const { 0: source, 1: slash, 2: name, 3: attributes = '', index } of html.matchAll(MARKUP)) {
    if (index > at) pieces.push(html.slice(at, index))
    at = index + source.length
    const after = html.slice(at, at + LOOKAHEAD)
    if (name) pieces.push({ name: name.toLowerCase(), source, closes: slash === '/', attributes, after })
  }
  pieces.push(html.slice(at))
  return pieces
}

/** Whether the text after a tag goes on as a sentence does, as in `the <script> tag`, and not as code. */
export function readsAsProse(after: string): boolean {
  const [line = ''] = /^[,.;:!?)]? [^<\n]*/.exec(after.slice(0, LOOKAHEAD)) ?? []
  return /\p{L}/u.test(line) && !/[{}=]|\w\(/.test(line)
}
