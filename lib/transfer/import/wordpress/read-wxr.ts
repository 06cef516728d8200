import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { isRefusal } from '@/lib/platform/refusal'
import { entriesOf, IMAGES_STAY } from '@/lib/transfer/import/blog/entries'
import { fateOf, type Content, type Post } from '@/lib/transfer/import/blog/post'
import type { Reader } from '@/lib/transfer/import/entry'
import { plainText } from '@/lib/transfer/import/html/plain-text'
import { addressOf } from '@/lib/transfer/import/html/tidy'
import type { Item } from './item'
import type { Attachment } from './shortcodes'
import { leftOutWarnings, readSite, type Site } from './site'
import { wordpressToMarkdown } from './to-markdown'

const UNDER_GATED = 'It is under a page that a WordPress plugin may keep from some readers.'

export const readWxr: Reader = async (source, setting) => {
  const site = await readSite(source)
  const posts = new Map<Item, Post>()
  const pagesById = new Map<string, Post>()
  const gatedPages = withPagesUnder(
    site.items.filter(({ isGated }) => isGated),
    site.items,
  )
  for (const item of site.items) {
    item.standing.restriction ??= gatedPages.has(item) ? UNDER_GATED : site.gates.whyGated(item)
    const post = postOf(item, site, setting.timeZone)
    posts.set(item, post)
    if (item.isPage && !pagesById.has(item.id)) pagesById.set(item.id, post)
    await yieldToEventLoop()
  }
  for (const [{ isPage, parentId }, post] of posts)
    if (isPage && Number(parentId)) post.parent = pagesById.get(parentId)

  const hasImages = site.items.some(
    (item) => !item.isDiscarded && (item.showsImages || site.attachments.has(item.thumbnailId)),
  )
  return {
    format: 'wordpress',
    entries: await entriesOf([...posts.values()], setting, { format: 'wordpress', site: addressOfSite(site) }),
    warnings: [...leftOutWarnings(site), ...(hasImages ? [IMAGES_STAY] : [])],
  }
}

const addressOfSite = ({ url = '' }: Site): string => url.replace(/^https?:\/\/(www\.)?|\/$/g, '')

function withPagesUnder(pages: Item[], items: Item[]): Set<Item> {
  const children = new Map<string, Item[]>()
  for (const item of items.filter(({ isPage }) => isPage)) {
    if (!children.get(item.parentId)?.push(item)) children.set(item.parentId, [item])
  }
  const found = new Set(pages)
  for (const { id } of found) {
    for (const child of children.get(id) ?? []) found.add(child)
    children.delete(id)
  }
  return found
}

function postOf(item: Item, site: Site, timeZone: string): Post {
  const { slug, digest, checksum, guid } = item
  const post = {
    slug,
    digest,
    checksum,
    id: guid || `${addressOfSite(site)} ${item.id}`,
    load: () => contentOf(item, site),
  }
  try {
    const title = plainText(item.title)
    if (item.isDiscarded)
      return {
        ...post,
        title,
        isTrashed: true,
        fate: { to: 'draft', reason: 'It is in the trash, or was never saved.' },
      }
    return { ...post, title, fate: fateOf(item.standing, timeZone) }
  } catch (error) {
    if (!isRefusal(error)) throw error
    return { ...post, title: '', fate: { to: 'error', reason: error.message } }
  }
}

function contentOf(item: Item, site: Site): Content {
  const notes = new Set<string>()
  const attachment = (id: string): Attachment[] => {
    const found = site.attachments.get(id)
    if (!found) notes.add('A featured or gallery image is not in the export. Export “All content” to include it.')
    return found ? [found] : []
  }
  const names = (terms: string[]): string[] => [...new Set(terms.map(plainText))].filter(Boolean)

  return {
    body: wordpressToMarkdown(item.body(), {
      notes,
      siteUrl: site.url,
      gallery: (ids) => ids?.flatMap(attachment) ?? site.attachedImages.get(item.id) ?? [],
      pattern: (id) => site.patterns.get(id),
    }),
    summary: plainText(item.excerpt),
    // A login is half of a credential, and often an email address, so it never stands in for a name.
    byline: plainText(site.authors.get(item.login) ?? ''),
    leadImage: Number(item.thumbnailId) > 0 ? addressOf(attachment(item.thumbnailId)[0]?.url, site.url) : undefined,
    lists: { categories: names(item.categories), tags: names(item.tags) },
    notes,
  }
}
