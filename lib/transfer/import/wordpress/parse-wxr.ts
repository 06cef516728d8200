import { SaxesParser } from 'saxes'
import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { element, type Element } from '@/lib/transfer/import/html/tree'
import { textOf, type Source } from '@/lib/transfer/import/source'

const MAX_DEPTH = 50

/** Characters that XML forbids, and that WordPress exports if they were pasted into a post. */
const FORBIDDEN = /[^\t\n\r -\ufffd]/g

/** The parser's errors for HTML entities, which are harmless: it leaves them as written, and the text is later read as HTML. */
const HTML_ENTITY = /(undefined entity|malformed character entity)\.$/

const AGAIN = 'Export it again, from Tools, Export in WordPress.'

/** Streams each complete child of the channel to `take`. saxes expands no entity that a DTD declares, and fetches nothing. */
export async function parseWxr(source: Source, take: (child: Element) => void): Promise<void> {
  const refusal = (cause: string): Refusal => new Refusal('VALIDATION', `${quoted(source.name)} ${cause}. ${AGAIN}`)
  const parser = new SaxesParser()
  const open: Element[] = []
  const seen = { text: false, blankLines: 0, wordpress: false }

  parser.on('opentag', ({ name, attributes }) => {
    if (open.length === 0 && name !== 'rss') throw refusal('is XML, but not a WordPress export')
    if (open.length > MAX_DEPTH) throw refusal('is nested more deeply than any WordPress export')
    seen.wordpress ||= name.startsWith('wp:')
    const child = element(name, [], attributes)
    // Comments can outweigh the posts, and are only counted.
    if (open.length > 2 && open[3]?.name !== 'wp:comment') open.at(-1)?.children.push(child)
    open.push(child)
  })
  parser.on('closetag', () => {
    const child = open.pop()
    if (child && open.length === 2) take(child)
  })
  const addText = (text: string): void => void (open.length > 2 && open.at(-1)?.children.push(text))
  parser.on('text', addText)
  parser.on('cdata', addText)
  parser.on('error', ({ message }) => {
    if (HTML_ENTITY.test(message)) return
    const cause = message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 100)
    throw refusal(`is not well-formed XML at line ${parser.line + seen.blankLines} (${cause})`)
  })

  for await (const chunk of textOf(source, AGAIN)) {
    // Themes and plugins print blank lines ahead of the XML declaration.
    const text: string = seen.text ? chunk : chunk.trimStart()
    seen.blankLines += chunk.slice(0, chunk.length - text.length).split('\n').length - 1
    seen.text ||= text !== ''
    parser.write(text.replace(FORBIDDEN, ''))
  }
  if (!seen.text) throw refusal('is empty')
  if (open.length > 0) throw refusal('is cut off before its end, or has an & or a CDATA section that is never closed')
  parser.close()
  if (!seen.wordpress) throw refusal('is an RSS feed, not a WordPress export')
}
