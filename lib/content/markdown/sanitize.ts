import sanitizeHtml, { type IOptions, type Tag } from 'sanitize-html'
import type { NoteOmission } from './omissions'

/** The parser keeps open elements at the front of an array, so its time grows with the square of their number. */
const MAX_DEPTH = 256

/** The text would take far more time or memory to format than its length warrants. */
export class TooComplexToFormat extends Error {
  override readonly name = 'TooIntricate'
}

export const ALLOWED_TAGS =
  `h1 h2 h3 h4 h5 h6 p div blockquote pre hr br ul ol li dl dt dd figure figcaption details summary aside
  table caption colgroup col thead tbody tfoot tr th td a abbr b bdi bdo cite code del dfn em i ins kbd mark q rp rt ruby s samp
  small span strong sub sup time u var wbr img picture video audio source track`.split(/\s+/)

export const VOID_TAGS = ['br', 'col', 'hr', 'img', 'source', 'track', 'wbr']

const ADDRESSES = ['href', 'src', 'poster']
const ALIGNMENT = /^text-align:(left|center|right)$/
const MEDIA = ['src', 'controls', 'loop', 'muted', 'preload']
const CELL = ['align', 'colspan', 'rowspan', 'scope']

const OPTIONS: IOptions = {
  allowedTags: ALLOWED_TAGS,
  // No `id`, `name` or free `class`: the editor's preview shares a document with the desk's own scripts and styles.
  allowedAttributes: {
    '*': ['dir', 'lang', 'title'],
    a: ['href'],
    img: ['src', 'srcset', 'sizes', 'alt', 'width', 'height', 'loading'],
    video: [...MEDIA, 'poster', 'width', 'height', 'playsinline'],
    audio: MEDIA,
    source: ['src', 'srcset', 'sizes', 'type', 'media'],
    track: ['src', 'kind', 'srclang', 'label', 'default'],
    ol: ['start', 'reversed'],
    th: CELL,
    td: CELL,
    details: ['open'],
    time: ['datetime'],
  },
  allowedClasses: { code: ['language-*'] },
  allowedSchemes: ['http', 'https'],
  allowedSchemesByTag: { a: ['http', 'https', 'mailto', 'tel'] },
  allowedSchemesAppliedToAttributes: ADDRESSES,
  selfClosing: VOID_TAGS,
  transformTags: { th: alignCell, td: alignCell },
}

/** Gives the address to use in place of one that a link, an image or a player has. */
export type Relink = (address: string) => string

/**
 * Keeps the harmless part of some HTML, with every element closed. The HTML must have been through `classifyTags`,
 * since one stray tag can take the rest of the text with it. Pass `relink` only with HTML that was sanitized before.
 */
export function sanitize(html: string, relink?: Relink, note?: NoteOmission): string {
  let depth = 0
  const seen: { given: Tag['attribs']; kept: Tag['attribs'] }[] = []
  const clean = sanitizeHtml(html, {
    ...OPTIONS,
    ...(relink && { transformTags: { '*': (tagName, attribs) => relinkTag({ tagName, attribs }, relink) } }),
    onOpenTag: (_, attribs) => {
      if (++depth > MAX_DEPTH) throw new TooComplexToFormat()
      // The sanitizer goes on to delete from this object each attribute that it removes.
      if (note) seen.push({ given: { ...attribs }, kept: attribs })
    },
    onCloseTag: () => void depth--,
  })
  for (const { given, kept } of seen) {
    for (const [name, value] of Object.entries(given)) {
      if (name in kept || ('align' in kept && ALIGNMENT.test(value))) continue
      if (!ADDRESSES.includes(name)) note?.('attribute', name)
      else if (value) note?.('address', value)
    }
  }
  return clean
}

/** markdown-it aligns a column with a style, and no style is let through. */
function alignCell(tagName: string, attribs: Tag['attribs']): Tag {
  const align = ALIGNMENT.exec(attribs.style ?? '')?.[1]
  return { tagName, attribs: align ? Object.assign(attribs, { align }) : attribs }
}

function relinkTag({ tagName, attribs }: Tag, relink: Relink): Tag {
  const relinked = Object.entries(attribs).map(([name, value]): [string, string] => {
    // The first pass has rewritten each srcset as its candidates, joined by a comma and a space.
    if (name === 'srcset') return [name, value.replace(/(?<=^|, )\S+?(?=,? |$)/g, (address) => relink(address))]
    return [name, ADDRESSES.includes(name) ? relink(value) : value]
  })
  return { tagName, attribs: Object.fromEntries(relinked) }
}
