import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { quoted } from '@/lib/platform/words'
import { entriesOf, IMAGES_STAY } from '@/lib/transfer/import/blog/entries'
import { fateOf, type Content, type Fate, type Post } from '@/lib/transfer/import/blog/post'
import type { Reader } from '@/lib/transfer/import/entry'
import { parseHtml } from '@/lib/transfer/import/html/parse-html'
import { addressOf } from '@/lib/transfer/import/html/tidy'
import { toMarkdown } from '@/lib/transfer/import/html/to-markdown'
import { withPlainCards } from './cards'
import { readSite, type Item, type Links, type Site } from './site'

const NO_SITE_URL =
  "Ghost leaves its own address out of links and images, so they now point at this site. Give the old site's address to keep them working."

const NO_HTML =
  "The file has this post only in the format of Ghost's editor. Import the file into Ghost, and export it from there."

export const readGhost: Reader = async (source, setting) => {
  const site = await readSite(source)
  const siteUrl = setting.siteUrl && new URL(setting.siteUrl).href.replace(/\/?([?#].*)?$/, '')
  const posts: Post[] = []
  for (const item of site.items) {
    const { title, slug, digest, checksum } = item
    posts.push({
      title,
      slug,
      digest,
      checksum,
      id: item.uuid || item.id,
      fate: fateOfItem(item, site, setting.timeZone),
      load: () => contentOf(item, site, siteUrl),
    })
    await yieldToEventLoop()
  }

  const warnings: string[] = []
  if (!siteUrl && site.items.some((item) => item.needsSiteUrl)) warnings.push(NO_SITE_URL)
  else if (site.items.some((item) => item.showsImages)) warnings.push(IMAGES_STAY)
  return { format: 'ghost', entries: await entriesOf(posts, setting, { format: 'ghost', site: '' }), warnings }
}

function fateOfItem(item: Item, site: Site, timeZone: string): Fate {
  if (item.lacksHtml) return { to: 'error', reason: NO_HTML }
  const status = item.status === 'sent' ? 'published' : item.status
  return fateOf(
    {
      status: status === 'published' || status === 'scheduled' ? status : 'draft',
      restriction: restrictionOf(item, site),
      date: { text: item.publishedAt, zone: 'utc' },
      updated: item.updatedAt,
    },
    timeZone,
  )
}

function restrictionOf({ id, status, visibility, hasGatedBlock }: Item, site: Site): string | undefined {
  if (status === 'sent' || site.emailOnly.has(id)) return 'It is an email only in Ghost.'
  if (visibility === 'members') return 'It is for members only in Ghost.'
  if (visibility !== 'public') return 'It is for paying or chosen members only in Ghost.'
  if (hasGatedBlock) return 'Part of it is for members only in Ghost.'
  const tag = site.postsTags
    .get(id)
    ?.map((each) => site.hidingTags.get(each.id))
    .find(Boolean)
  if (tag) return `It has the internal tag ${quoted(tag)} in Ghost.`
  if (site.isPrivate) return 'The Ghost site is private, behind a password.'
  if (!['published', 'scheduled', 'draft', ''].includes(status)) return 'Its status is not one that Ghost has.'
  return undefined
}

function contentOf(item: Item, site: Site, siteUrl = ''): Content {
  const notes = new Set<string>()
  const placed = (text: string): string => text.replace(/__GHOST_URL__\/?/g, () => `${siteUrl}/`)
  const namesOf = (links: Links, names: Map<string, string>): string[] => {
    const linked = links.get(item.id)?.toSorted((first, second) => first.order - second.order) ?? []
    return [...new Set(linked.flatMap(({ id }) => names.get(id) || []))]
  }

  return {
    body: toMarkdown(withPlainCards(parseHtml(placed(item.html())), notes), { notes, siteUrl }),
    summary: item.excerpt,
    byline: namesOf(site.postsAuthors, site.users).join(', ') || (site.users.get(item.authorId) ?? ''),
    leadImage: addressOf(placed(item.image), siteUrl)?.replace(/^\/\//, 'https://'),
    lists: { tags: namesOf(site.postsTags, site.tags) },
    notes,
  }
}
