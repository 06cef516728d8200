import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { isRefusal } from '@/lib/platform/refusal'
import { entriesOfPosts, IMAGES_STAY } from '@/lib/transfer/import/blog/entries'
import { intentOfPost, type Post, type PostContent } from '@/lib/transfer/import/blog/post'
import type { Reader } from '@/lib/transfer/import/entry'
import { addressOf } from '@/lib/transfer/import/html/clean-html'
import { plainText } from '@/lib/transfer/import/html/plain-text'
import type { WxrItem } from './item'
import type { Attachment } from './shortcodes'
import { wordpressToMarkdown } from './to-markdown'
import { leftOutWarnings, readWordPressExport, type WordPressExport } from './wordpress-export'

const UNDER_GATED = 'It is under a page that a WordPress plugin may keep from some readers.'

export const readWxr: Reader = async (source, options) => {
  const wxr = await readWordPressExport(source)
  const posts = new Map<WxrItem, Post>()
  const pagesById = new Map<string, Post>()
  const gatedPages = withPagesUnder(
    wxr.items.filter(({ isGated }) => isGated),
    wxr.items,
  )
  for (const item of wxr.items) {
    item.postStatus.restriction ??= gatedPages.has(item) ? UNDER_GATED : wxr.membership.whyGated(item)
    const post = postOf(item, wxr, options.timeZone)
    posts.set(item, post)
    if (item.isPage && !pagesById.has(item.id)) pagesById.set(item.id, post)
    await yieldToEventLoop()
  }
  for (const [{ isPage, parentId }, post] of posts)
    if (isPage && Number(parentId)) post.parent = pagesById.get(parentId)

  const hasImages = wxr.items.some(
    (item) => !item.isDiscarded && (item.showsImages || wxr.attachments.has(item.thumbnailId)),
  )
  return {
    format: 'wordpress',
    entries: await entriesOfPosts([...posts.values()], options, { format: 'wordpress', site: addressOfSite(wxr) }),
    warnings: [...leftOutWarnings(wxr), ...(hasImages ? [IMAGES_STAY] : [])],
  }
}

const addressOfSite = ({ url = '' }: WordPressExport): string => url.replace(/^https?:\/\/(www\.)?|\/$/g, '')

function withPagesUnder(pages: WxrItem[], items: WxrItem[]): Set<WxrItem> {
  const children = new Map<string, WxrItem[]>()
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

function postOf(item: WxrItem, wxr: WordPressExport, timeZone: string): Post {
  const { slug, digest, checksum, guid } = item
  const post = {
    slug,
    digest,
    checksum,
    id: guid || `${addressOfSite(wxr)} ${item.id}`,
    load: () => contentOf(item, wxr),
  }
  try {
    const title = plainText(item.title)
    if (item.isDiscarded)
      return {
        ...post,
        title,
        isTrashed: true,
        intent: { to: 'draft', reason: 'It is in the trash, or was never saved.' },
      }
    return { ...post, title, intent: intentOfPost(item.postStatus, timeZone) }
  } catch (error) {
    if (!isRefusal(error)) throw error
    return { ...post, title: '', intent: { to: 'error', reason: error.message } }
  }
}

function contentOf(item: WxrItem, wxr: WordPressExport): PostContent {
  const notes = new Set<string>()
  const attachment = (id: string): Attachment[] => {
    const found = wxr.attachments.get(id)
    if (!found) notes.add('A featured or gallery image is not in the export. Export “All content” to include it.')
    return found ? [found] : []
  }
  const names = (terms: string[]): string[] => [...new Set(terms.map(plainText))].filter(Boolean)

  return {
    body: wordpressToMarkdown(item.body(), {
      notes,
      siteUrl: wxr.url,
      gallery: (ids) => ids?.flatMap(attachment) ?? wxr.attachedImages.get(item.id) ?? [],
      pattern: (id) => wxr.patterns.get(id),
    }),
    summary: plainText(item.excerpt),
    // A login is half of a credential, and often an email address, so it never stands in for a name.
    byline: plainText(wxr.authors.get(item.login) ?? ''),
    leadImage: Number(item.thumbnailId) > 0 ? addressOf(attachment(item.thumbnailId)[0]?.url, wxr.url) : undefined,
    lists: { categories: names(item.categories), tags: names(item.tags) },
    notes,
  }
}
