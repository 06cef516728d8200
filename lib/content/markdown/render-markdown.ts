import type { Token } from 'markdown-it'
import { classifyTags } from './classify-tags'
import { gatherOmissions, type NoteOmission, type Omission } from './omissions'
import { markdown, unusedDefinitions } from './parse-markdown'
import { sanitize, TooComplexToFormat } from './sanitize'
import { sanitizePlain } from './sanitize-plain'
import { withoutComments } from './without-comments'

/** Caps the addresses in one body. A long one can be cited by reference any number of times, so 25 kB gave 39 MB. */
const MAX_ADDRESS_CHARACTERS = 4 * 1024 * 1024

/** A body in the two forms that readers get. */
export interface PublicBody {
  /** Markdown, without its comments. */
  body: string
  /** Sanitized HTML, which is safe in any page. */
  html: string
}

export function publicBody(written: string, note?: NoteOmission): PublicBody {
  const body = withoutComments(written, note)
  return { body, html: format(body, note) }
}

export function renderMarkdown(written: string): string {
  return publicBody(written).html
}

/** What readers do not get of each locale's body. */
export function omissionsIn(locales: Record<string, { body: string }>): Omission[] {
  return Object.entries(locales).flatMap(([locale, { body }]) =>
    gatherOmissions(locale, (note) => publicBody(body, note)),
  )
}

/** Formats Markdown as HTML. A body too complex to format in linear time is shown whole, as plain text. */
function format(body: string, note?: NoteOmission): string {
  const notes: Parameters<NoteOmission>[] = []
  const collect: NoteOmission | undefined = note && ((...noted) => notes.push(noted))
  try {
    const tokens = markdown.parse(body, {})
    if (addressCharacters(tokens) > MAX_ADDRESS_CHARACTERS) throw new TooComplexToFormat()
    if (body.includes('<')) classifyTags(tokens, collect)
    const rendered = markdown.renderer.render(tokens, markdown.options, {})
    const html = sanitizePlain(rendered) ?? sanitize(rendered, undefined, collect)
    for (const noted of notes) note?.(...noted)
    if (note)
      for (const { meta } of unusedDefinitions(tokens)) note('definition', `[${String(meta?.label).toLowerCase()}]`)
    return html
  } catch (error) {
    if (!(error instanceof TooComplexToFormat)) throw error
    return `<pre>${markdown.utils.escapeHtml(body)}</pre>\n`
  }
}

// The first render compiles the link patterns, which took 30 ms. This spares a cohort's first reader that wait.
for (let round = 0; round < 2; round += 1)
  renderMarkdown('# A\n\n**B** [c](https://example.com) https://example.com &amp; <b>d</b>')

function addressCharacters(tokens: Token[]): number {
  let sum = 0
  for (const { attrs, children } of tokens) {
    if (attrs) for (const [, value] of attrs) sum += String(value).length
    if (children) sum += addressCharacters(children)
  }
  return sum
}
