import { createHash } from 'node:crypto'
import { isRefusal, Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { momentOf } from '@/lib/transfer/import/dates/moment'
import type { Intent, Moment } from '@/lib/transfer/import/entry'
import { MAX_HTML_BYTES, requireHtmlWithinLimit } from '@/lib/transfer/import/html/limits'
import { stashText } from '@/lib/transfer/import/stash-text'

/** A post or page of WordPress or Ghost, before it has a path. */
export interface Post {
  /** Plain text of one line, perhaps empty. */
  title: string
  slug: string
  parent?: Post
  /** Two posts have the same digest only if one repeats the other. */
  digest: string
  /** Unique among the posts of all sites. */
  id: string
  checksum: number
  isTrashed?: boolean
  intent: PostIntent
  load: () => PostContent
}

/** What the file wants done with a post, or why the post cannot be used. */
export type PostIntent = Intent | { to: 'skipped' | 'error'; reason: string }

export interface PostContent {
  body: string
  /** The summary and the byline are plain text of one line, perhaps empty. */
  summary: string
  byline: string
  leadImage?: string
  lists: Record<string, string[]>
  notes: Set<string>
}

/** A post's status on its old site. */
export interface PostStatus {
  status: 'published' | 'scheduled' | 'draft'
  /** Why the public could not read the post. */
  restriction?: string
  /** `zone` applies to a date that names no offset. */
  date: { text: string; zone: 'utc' | 'local' }
  /** When the post last changed, in UTC. */
  updated: string
}

const DATE = /^(\d{4}-\d\d-\d\d)[ T](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/

export function intentOfPost({ status, restriction, date, updated }: PostStatus, timeZone: string): PostIntent {
  if (status === 'draft') return { to: 'draft', ...(restriction && { reason: restriction }) }

  const time = readPostDate(date, timeZone)
  if (restriction) {
    if (isRefusal(time)) return { to: 'draft', reason: restriction }
    return { to: 'draft', reason: restriction, ...(status === 'published' ? { publishedAt: time.at } : { time }) }
  }
  if (isRefusal(time)) return { to: 'error', reason: time.message }
  if (status === 'scheduled') return { to: 'scheduled', time }

  const change = updated === date.text ? time : readPostDate({ text: updated, zone: 'utc' }, timeZone)
  return { to: 'published', time, ...(!isRefusal(change) && change.at > time.at && { updatedAt: change.at }) }
}

function readPostDate({ text, zone }: PostStatus['date'], timeZone: string): Moment | Refusal {
  const [, day, time, offset = zone === 'utc' ? 'Z' : undefined] = DATE.exec(text) ?? []
  if (!day) {
    const cause = text ? `Its date, ${quoted(text.slice(0, 100))}, cannot be read.` : 'It has no date.'
    return new Refusal('VALIDATION', `${cause} Give it one on the old site, and export it again.`)
  }
  try {
    return momentOf({ day, time, offset: offset?.replace(/:?(\d\d)$/, ':$1') }, { time: '00:00', timeZone })
  } catch (error) {
    if (isRefusal(error)) return error
    throw error
  }
}

/** Copies a slice of a parser's chunk, since V8 would otherwise keep the whole chunk alive for it. */
export const detachedCopy = (text: string): string => Buffer.from(text).toString()

/** Stashes a post's HTML. HTML over the limit is dropped now, and refused when it is asked for. */
export function stashHtml(html: string): () => string {
  const size = Buffer.byteLength(html)
  const take = stashText(size > MAX_HTML_BYTES ? '' : html)
  return () => {
    requireHtmlWithinLimit(size)
    return take()
  }
}

export const digestOf = (parts: unknown[]): string => createHash('sha256').update(parts.join('\0')).digest('base64')
