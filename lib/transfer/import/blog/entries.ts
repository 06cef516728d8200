import { optionalFields } from '@/lib/content/documents/content-schema'
import { LIMITS } from '@/lib/platform/limits'
import type { Entry, Origin, Setting, Text } from '@/lib/transfer/import/entry'
import { placePosts } from './paths'
import type { Content, Post } from './post'

export const IMAGES_STAY =
  'The export holds no images, so the pages still load them from the old site. Keep it serving them, or replace them.'

export async function entriesOf(
  posts: Post[],
  { locales }: Setting,
  site: Pick<Origin, 'format' | 'site'>,
): Promise<Entry[]> {
  const [locale = 'en'] = locales
  const firstRows = new Map<string, number>()
  for (const [index, post] of posts.entries()) {
    const first = firstRows.get(post.digest)
    if (first) post.fate = { to: 'skipped', reason: `It repeats row ${first}.` }
    else firstRows.set(post.digest, index + 1)
  }
  const placings = await placePosts(posts.filter(({ fate }) => fate.to !== 'skipped'))

  return posts.map((post, index): Entry => {
    const { fate, load } = post
    const title = cut(post.title, LIMITS.titleLength) || 'Untitled'
    const row = { row: index + 1, title }
    const { path = '', ownPath = path, defaults = [] } = placings.get(post) ?? {}
    if (fate.to !== 'published' && fate.to !== 'scheduled' && fate.to !== 'draft') {
      return { ...row, kind: fate.to, path: path || null, reason: fate.reason }
    }
    const origin = { ...site, id: post.id, ownPath, text: post.checksum }
    // It is still matched, so that it can say if its page is out all the same.
    if (post.isTrashed) return { ...row, kind: 'plan', path, origin, intent: fate }
    if (title !== post.title) defaults.unshift(post.title ? 'Title cut short' : 'Title Untitled')
    return { ...row, kind: 'page', path, origin, intent: fate, defaults, load: () => textFrom(load(), title, locale) }
  })
}

function textFrom({ body, summary, byline, leadImage, lists, notes }: Content, title: string, locale: string): Text {
  const fields = Object.entries(lists).filter(([, names]) => names.length > 0)
  const hasImage = optionalFields.leadImage.safeParse(leadImage).success
  if (!hasImage) notes.add('Its featured image was left out, because its address is not a web address.')
  if (summary.length > LIMITS.summaryLength) notes.add('Its excerpt was cut short.')
  return {
    ...(byline && { byline: cut(byline, LIMITS.bylineLength) }),
    ...(hasImage && leadImage && { leadImage }),
    locales: {
      [locale]: {
        title,
        ...(summary && { summary: cut(summary, LIMITS.summaryLength) }),
        body,
        ...(fields.length > 0 && { fields: Object.fromEntries(fields) }),
      },
    },
    ...(notes.size > 0 && { notes: [...notes] }),
  }
}

function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…`
}
