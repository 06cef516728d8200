import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { quoted } from '@/lib/platform/words'
import { entriesOfPosts, IMAGES_STAY } from '@/lib/transfer/import/blog/entries'
import { intentOfPost, type Post, type PostContent, type PostIntent } from '@/lib/transfer/import/blog/post'
import type { Reader } from '@/lib/transfer/import/entry'
import { addressOf } from '@/lib/transfer/import/html/clean-html'
import { parseHtml } from '@/lib/transfer/import/html/parse-html'
import { toMarkdown } from '@/lib/transfer/import/html/to-markdown'
import { withPlainCards } from './cards'
import { readGhostExport, type GhostExport, type GhostPost, type Links } from './ghost-export'

const NO_SITE_URL =
  "Ghost leaves its own address out of links and images, so they now point at this site. Give the old site's address to keep them working."

const NO_HTML =
  "The file has this post only in the format of Ghost's editor. Import the file into Ghost, and export it from there."

export const readGhost: Reader = async (source, options) => {
  const ghost = await readGhostExport(source)
  const siteUrl = options.siteUrl && new URL(options.siteUrl).href.replace(/\/?([?#].*)?$/, '')
  const blogPosts: Post[] = []
  for (const post of ghost.posts) {
    const { title, slug, digest, checksum } = post
    blogPosts.push({
      title,
      slug,
      digest,
      checksum,
      id: post.uuid || post.id,
      intent: intentOf(post, ghost, options.timeZone),
      load: () => contentOf(post, ghost, siteUrl),
    })
    await yieldToEventLoop()
  }

  const warnings: string[] = []
  if (!siteUrl && ghost.posts.some((post) => post.needsSiteUrl)) warnings.push(NO_SITE_URL)
  else if (ghost.posts.some((post) => post.showsImages)) warnings.push(IMAGES_STAY)
  return { format: 'ghost', entries: await entriesOfPosts(blogPosts, options, { format: 'ghost', site: '' }), warnings }
}

function intentOf(post: GhostPost, ghost: GhostExport, timeZone: string): PostIntent {
  if (post.lacksHtml) return { to: 'error', reason: NO_HTML }
  const status = post.status === 'sent' ? 'published' : post.status
  return intentOfPost(
    {
      status: status === 'published' || status === 'scheduled' ? status : 'draft',
      restriction: restrictionOf(post, ghost),
      date: { text: post.publishedAt, zone: 'utc' },
      updated: post.updatedAt,
    },
    timeZone,
  )
}

function restrictionOf({ id, status, visibility, hasGatedBlock }: GhostPost, ghost: GhostExport): string | undefined {
  if (status === 'sent' || ghost.emailOnly.has(id)) return 'It is an email only in Ghost.'
  if (visibility === 'members') return 'It is for members only in Ghost.'
  if (visibility !== 'public') return 'It is for paying or chosen members only in Ghost.'
  if (hasGatedBlock) return 'Part of it is for members only in Ghost.'
  const tag = ghost.postsTags
    .get(id)
    ?.map((each) => ghost.hidingTags.get(each.id))
    .find(Boolean)
  if (tag) return `It has the internal tag ${quoted(tag)} in Ghost.`
  if (ghost.isPrivate) return 'The Ghost site is private, behind a password.'
  if (!['published', 'scheduled', 'draft', ''].includes(status)) return 'Its status is not one that Ghost has.'
  return undefined
}

function contentOf(post: GhostPost, ghost: GhostExport, siteUrl = ''): PostContent {
  const notes = new Set<string>()
  const placed = (text: string): string => text.replace(/__GHOST_URL__\/?/g, () => `${siteUrl}/`)
  const namesOf = (links: Links, names: Map<string, string>): string[] => {
    const linked = links.get(post.id)?.toSorted((first, second) => first.order - second.order) ?? []
    return [...new Set(linked.flatMap(({ id }) => names.get(id) || []))]
  }

  return {
    body: toMarkdown(withPlainCards(parseHtml(placed(post.html())), notes), { notes, siteUrl }),
    summary: post.excerpt,
    byline: namesOf(ghost.postsAuthors, ghost.users).join(', ') || (ghost.users.get(post.authorId) ?? ''),
    leadImage: addressOf(placed(post.image), siteUrl)?.replace(/^\/\//, 'https://'),
    lists: { tags: namesOf(ghost.postsTags, ghost.tags) },
    notes,
  }
}
