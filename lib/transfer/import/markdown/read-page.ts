import { unescape } from 'node:querystring'
import { crc32 } from 'node:zlib'
import { optionalFields, pathSchema } from '@/lib/content/documents/content-schema'
import { suggestPath } from '@/lib/content/documents/suggest-path'
import { withoutComments } from '@/lib/content/markdown/without-comments'
import { LIMITS } from '@/lib/platform/limits'
import { asDraftIf, type ImportedText, type PageEntry, type ReadOptions } from '@/lib/transfer/import/entry'
import { convertHiddenText } from '@/lib/transfer/import/hiding/hidden-text'
import { stashText } from '@/lib/transfer/import/stash-text'
import type { FileLocation } from './folder-layout'
import type { MarkdownFile } from './front-matter'
import { FrontMatterKeys } from './front-matter-keys'
import type { PageImages } from './page-images'
import { readStatus } from './read-status'
import { isPassword } from './why-hidden'

const SUMMARY_KEYS = ['description', 'summary', 'excerpt']
const IMAGE_KEYS = ['image', 'heroImage', 'cover', 'coverImage', 'featured_image', 'featuredImage']

/** Liquid, Hugo's shortcodes, and MDX's imports. */
const TEMPLATE_TAG = /\{%|\{\{[<%]|^import .{1,200} from ['"]/m

/** Keys in a form that is not read, which may well say that the page is a draft: Pelican's, Hexo's, or a script's. */
const UNREAD_KEYS =
  /^\s*(---\w|;;;|<!--[^]{0,2000}?-->\s*---\s)|^\s*(?:[\w-]+ ?[:=].*\n){0,50}(title|status|draft|published) ?[:=]|^export const (meta|metadata|frontmatter)\b/i

/** One file: a page in one locale. */
export interface MarkdownPage extends Pick<PageEntry, 'title' | 'path' | 'intent' | 'takedown' | 'defaults'> {
  file: string
  place: FileLocation
  body: () => string
  checksum: number
  keys: FrontMatterKeys
  summary?: string
  byline?: string
}

export function readPage(
  file: string,
  markdown: MarkdownFile,
  place: FileLocation,
  options: ReadOptions,
): MarkdownPage {
  const keys = new FrontMatterKeys(markdown.keys ?? {})
  const { body: text, reason } = convertHiddenText(markdown.body.replace(/\r\n?/g, '\n').replace(/^\s*\n/, ''), place)
  const unread =
    !markdown.keys && UNREAD_KEYS.test(text)
      ? 'It starts with keys that are not front matter in YAML, TOML or JSON.'
      : undefined
  const given = keys.takeText(['title'])?.replace(/\s+/g, ' ')
  const [headingLine = '', heading] = given ? [] : firstHeading(text)
  const named = place.slug
    .replace(/[-_]+/g, ' ')
    .trim()
    .replace(/^./u, (letter) => letter.toUpperCase())
  const { intent, takedown } = readStatus(keys, place, options)

  return {
    file,
    place,
    keys,
    title: given ?? heading?.trim() ?? (named || 'Untitled'),
    defaults: given ? [] : [heading ? 'Title from the first heading' : 'Title from the file name'],
    path: pathOf(keys, place, options),
    checksum: crc32(text),
    body: stashText(text.slice(headingLine.length)),
    summary: keys.takeText(SUMMARY_KEYS, (summary) => summary.length <= LIMITS.summaryLength),
    byline: keys.takeText(['author', 'byline'], (name) => optionalFields.byline.safeParse(name).success),
    intent: asDraftIf(intent, unread ?? reason),
    takedown,
  }
}

/** The text to take off the body, and the title in it. A comment in the heading stays in the body, where it is hidden. */
function firstHeading(text: string): [line?: string, title?: string] {
  const HEADING = /^# +(\S.*)\n*/
  const [line, written] = HEADING.exec(text) ?? []
  if (!line?.includes('<!--')) return [line, written]
  const title = HEADING.exec(withoutComments(text))?.[1]
  return [title === written ? line : line.slice(0, line.indexOf('<!--')), title]
}

/** A page's path. A `url` or `permalink` replaces the whole of it, and a `slug` its last part. */
function pathOf(keys: FrontMatterKeys, place: FileLocation, { collection }: ReadOptions): string {
  const isPath = (text: string): boolean => !text.includes(':') && /[^/]/.test(text)
  const partsOf = (text: string): string[] =>
    unescape(text)
      .replace(/(\/index)?\.html?$/, '')
      .split('/')
      .filter(Boolean)
  const address = keys.takeText(['url', 'permalink'], isPath)
  const slug = keys.takeText(['slug'])

  const parts = address
    ? partsOf(address)
    : [...(slug?.includes('/') ? [] : place.folders), ...partsOf(slug ?? place.slug)]
  if (address && parts.length > 1 && parts[0] === collection) parts.shift()
  return (
    parts
      .map((part) => (pathSchema.safeParse(part).success ? part : suggestPath(part)))
      .filter(Boolean)
      .join('/') || 'untitled'
  )
}

/** The text of a page and its translations. Their images are stored as they are found. */
export async function textOfPages(
  pages: [MarkdownPage, ...MarkdownPage[]],
  images: PageImages,
  [fallback = '']: string[],
): Promise<ImportedText> {
  const [main] = pages
  const lead = main.keys.find(...IMAGE_KEYS)
  const address = typeof lead?.value === 'string' ? await images.storeOne(lead.value, main.file) : ''
  // An address on the old site's root would be a broken image at the top of the page.
  const leadImage = /^(https?:\/\/|\/site\/_images\/)\S+$/.test(address) ? address : undefined
  if (lead && leadImage) main.keys.drop(lead.key)

  const locales: ImportedText['locales'] = {}
  let templates = false
  for (const { file, place, title, summary = '', keys, ...page } of pages) {
    const body = page.body()
    templates ||= TEMPLATE_TAG.test(body)
    locales[place.locale ?? fallback] = {
      title,
      summary,
      body: await images.storeAllIn(body, file),
      fields: withoutPasswords(keys.fields),
    }
  }
  const notes = [...images.notes(), ...(templates ? ["It has its generator's template tags, which stay as text."] : [])]
  return { byline: main.byline, leadImage, locales, notes }
}

function withoutPasswords(fields: Record<string, unknown>): Record<string, unknown> {
  return JSON.parse(
    JSON.stringify(fields, (key, value: unknown) => (isPassword(key) ? undefined : value)),
  ) as typeof fields
}
