import sanitizeHtml, { type IOptions, type Tag } from 'sanitize-html'

/** The parser keeps open elements at the front of an array, so its time grows with the square of their number. */
const MAX_DEPTH = 256

/** It keeps these in another such array, and forgets to take out those closed by implication: 1 MB took 7 s. */
const FOREIGN = /^(svg|math|m[inos]|mtext|annotation-xml|foreignobject|desc|title)$/
const MAX_FOREIGN = 10_000

/** The text would take far more time or memory to format than its length warrants. */
export class TooIntricate extends Error {
  override readonly name = 'TooIntricate'
}

const TAGS = `h1 h2 h3 h4 h5 h6 p div blockquote pre hr br ul ol li dl dt dd figure figcaption details summary aside
  table caption thead tbody tfoot tr th td a abbr b bdi bdo cite code del dfn em i ins kbd mark q rp rt ruby s samp
  small span strong sub sup time u var wbr img picture video audio source track`.split(/\s+/)

const MEDIA = ['src', 'controls', 'loop', 'muted', 'preload']
const CELL = ['align', 'colspan', 'rowspan', 'scope']

const OPTIONS: IOptions = {
  allowedTags: TAGS,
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
  allowedSchemesAppliedToAttributes: ['href', 'src', 'poster'],
  selfClosing: ['br', 'hr', 'img', 'source', 'track', 'wbr'],
  transformTags: { th: alignCell, td: alignCell },
}

/** Gives the address to use in place of one that a link, an image or a player has. */
export type Relink = (address: string) => string

/** Keeps the harmless part of some HTML, with every element closed. Give `relink` only HTML that has been through here. */
export function sanitize(html: string, relink?: Relink): string {
  let depth = 0
  let foreign = 0
  return sanitizeHtml(html, {
    ...OPTIONS,
    ...(relink && { transformTags: { '*': (tagName, attribs) => relinkTag({ tagName, attribs }, relink) } }),
    onOpenTag: (name) => {
      if (++depth > MAX_DEPTH || (FOREIGN.test(name) && ++foreign > MAX_FOREIGN)) throw new TooIntricate()
    },
    onCloseTag: () => void depth--,
  })
}

/** markdown-it aligns a column with a style, and no style is let through. */
function alignCell(tagName: string, attribs: Tag['attribs']): Tag {
  const align = /^text-align:(left|center|right)$/.exec(attribs.style ?? '')?.[1]
  return { tagName, attribs: align ? { ...attribs, align } : attribs }
}

function relinkTag({ tagName, attribs }: Tag, relink: Relink): Tag {
  const relinked = Object.entries(attribs).map(([name, value]): [string, string] => {
    // The first pass has rewritten each srcset as its candidates, joined by a comma and a space.
    if (name === 'srcset') return [name, value.replace(/(?<=^|, )\S+?(?=,? |$)/g, (address) => relink(address))]
    return [name, ['href', 'src', 'poster'].includes(name) ? relink(value) : value]
  })
  return { tagName, attribs: Object.fromEntries(relinked) }
}
