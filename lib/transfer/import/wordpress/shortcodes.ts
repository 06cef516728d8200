import { escapeMarkup } from '@/lib/platform/words'
import { requireHtmlWithinLimit } from '@/lib/transfer/import/html/limits'
import { element, findElement, isBlank, isElement, type HtmlNode } from '@/lib/transfer/import/html/tree'

export interface Attachment {
  url: string
  alt: string
  /** HTML */
  caption: string
}

export interface ShortcodeOptions {
  notes: Set<string>
  /** The attachments with these ids or, given none, the images that are attached to the post. */
  gallery?: (ids?: string[]) => Attachment[]
}

type Attributes = Map<string, string>

const NOTED_NAMES = 10

const SHORTCODE = /(\[?)\[(\/?)([a-z][\w-]{0,50})(\s[^[\]]*|\/)?\](\]?)/gi
const EMBED = /(?<!\[)\[embed(?:\s[^[\]]*)?\]([^[<]*)\[\/embed\]/gi
const ATTRIBUTE = /([^\s="']+)(?:\s?=\s?(?:"([^"]*)"|'([^']*)'|(\S*)))?/g

const KNOWN = /^((wp_)?caption|gallery|embed|audio|video)$/
const SOURCES = ['src', 'mp4', 'm4v', 'webm', 'ogv', 'mp3', 'm4a', 'ogg', 'wav', 'flac', '']

/** Turns WordPress's own shortcodes into HTML. A plugin's shortcodes stay as they are written. */
export function expandShortcodes(html: string, options: ShortcodeOptions): string {
  const unknown = new Set<string>()
  let added = 0
  const expanded = html
    .replace(EMBED, (_, address: string) => linkTo(address.trim()))
    .replace(SHORTCODE, (whole, before: string, closes: string, name: string, rest = '', after: string) => {
      if (!KNOWN.test(name)) {
        // Brackets are also prose, as in [sic].
        if (closes || /_|=/.test(name + rest)) unknown.add(`[${name}]`)
        return whole
      }
      if (before && after) return whole.slice(1, -1)
      const markup = closes ? closingOf(name) : markupOf(name, attributesOf(rest as string), options)
      if (markup === undefined) unknown.add(`[${name}]`)
      requireHtmlWithinLimit((added += markup?.length ?? 0))
      return markup === undefined ? whole : before + markup + after
    })
  if (unknown.size > 0) {
    options.notes.add(`These shortcodes stay as text: ${[...unknown].slice(0, NOTED_NAMES).join(', ')}.`)
  }
  return expanded
}

/** A shortcode's attributes. A value that has no name goes under the empty key. */
function attributesOf(text: string): Attributes {
  const bare = /^\s*(https?:\/\/\S+)/.exec(text)?.[1]
  const named = Array.from(text.matchAll(ATTRIBUTE), ([, name = '', double, single, plain]): [string, string] => [
    name.toLowerCase(),
    double ?? single ?? plain ?? '',
  ])
  return new Map([...named, ['', bare ?? '']])
}

const closingOf = (name: string): string => (name.endsWith('caption') ? '</figure>' : '')

/** A shortcode's values are HTML already, so their entities are left alone. */
const quote = (value: string): string => `"${value.replaceAll('"', '&quot;')}"`

const linkTo = (address: string): string => `<a href=${quote(address)}>${address}</a>`

function markupOf(name: string, attributes: Attributes, { gallery }: ShortcodeOptions): string | undefined {
  if (name.endsWith('caption')) {
    const caption = attributes.get('caption')
    return caption ? `<figure data-caption=${quote(caption)}>` : '<figure data-caption>'
  }
  if (name === 'gallery') {
    const ids = (attributes.get('ids') || attributes.get('include'))?.match(/\d+/g) ?? undefined
    const excluded = new Set(gallery?.(attributes.get('exclude')?.match(/\d+/g) ?? []))
    let length = 0
    const figures = gallery?.(ids).flatMap((image) => {
      if (excluded.has(image)) return []
      const { url, alt, caption } = image
      requireHtmlWithinLimit((length += url.length + alt.length + caption.length))
      return `<figure><img src="${escapeMarkup(url)}" alt=${quote(alt)}><figcaption>${caption}</figcaption></figure>`
    })
    return figures?.join('') || undefined
  }

  const src = SOURCES.map((key) => attributes.get(key)).find(Boolean)
  if (!src) return undefined
  // [video] also takes the address of a page at YouTube or Vimeo, which no player can play.
  if (name === 'embed' || !/\.\w{3,4}($|[?#])/.test(src)) return linkTo(src.replaceAll('<', '&lt;'))
  const poster = attributes.get('poster')
  return `<${name} src=${quote(src)}${poster ? ` poster=${quote(poster)}` : ''}></${name}>`
}

/** Gives each [caption] its `figcaption`: the words after its image or, before WordPress 3.4, an attribute. */
export function withCaptions(nodes: HtmlNode[]): HtmlNode[] {
  return nodes.map((node) => {
    if (!isElement(node)) return node
    const children = withCaptions(node.children)
    const given = node.attributes['data-caption']
    if (node.name !== 'figure' || given === undefined) return { ...node, children }

    const end = 1 + children.findIndex((child) => findElement(element('', [child]), ({ name }) => name === 'img'))
    const words = children.slice(end)
    const caption = element('figcaption', words.every(isBlank) ? [given] : words)
    return element('figure', [...children.slice(0, end), caption])
  })
}
