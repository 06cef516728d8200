import { optionalFields } from '@/lib/content/documents/content-schema'
import { LIMITS } from '@/lib/platform/limits'
import type { Entry, ImportedText, Origin, ReadOptions } from '@/lib/transfer/import/entry'
import { assignPaths } from './paths'
import type { Post, PostContent } from './post'

export const IMAGES_STAY =
  'The export holds no images, so the pages still load them from the old site. Keep it serving them, or replace them.'

/** Turns a blog's posts into entries: skips the repeats, and gives each of the rest a path. */
export async function entriesOfPosts(
  posts: Post[],
  { locales }: ReadOptions,
  site: Pick<Origin, 'format' | 'site'>,
): Promise<Entry[]> {
  const [locale = 'en'] = locales
  const firstRows = new Map<string, number>()
  for (const [index, post] of posts.entries()) {
    const first = firstRows.get(post.digest)
    if (first) post.intent = { to: 'skipped', reason: `It repeats row ${first}.` }
    else firstRows.set(post.digest, index + 1)
  }
  const paths = await assignPaths(posts.filter(({ intent }) => intent.to !== 'skipped'))

  return posts.map((post, index): Entry => {
    const { intent, load } = post
    const title = cut(post.title, LIMITS.titleLength) || 'Untitled'
    const row = { row: index + 1, title }
    const { path = '', ownPath = path, defaults = [] } = paths.get(post) ?? {}
    if (intent.to !== 'published' && intent.to !== 'scheduled' && intent.to !== 'draft') {
      return { ...row, kind: intent.to, path: path || null, reason: intent.reason }
    }
    const origin = { ...site, id: post.id, ownPath, text: post.checksum }
    // A trashed post is still matched, so that the report can say if its page is live here.
    if (post.isTrashed) return { ...row, kind: 'textless', path, origin, intent }
    if (title !== post.title) defaults.unshift(post.title ? 'Title cut short' : 'Title Untitled')
    return { ...row, kind: 'page', path, origin, intent, defaults, load: () => textFrom(load(), title, locale) }
  })
}

function textFrom(
  { body, summary, byline, leadImage, lists, notes }: PostContent,
  title: string,
  locale: string,
): ImportedText {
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
