import { isRefusal, Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { momentOf } from '@/lib/transfer/import/dates/moment'
import type { Intent, Moment } from '@/lib/transfer/import/entry'

/** A post or page of WordPress or Ghost, before it has a path. */
export interface Post {
  /** Plain text of one line, perhaps empty. */
  title: string
  slug: string
  parent?: Post
  /** The same for two posts only if one repeats the other. */
  digest: string
  /** No other post of any site has it. */
  id: string
  checksum: number
  isTrashed?: boolean
  fate: Fate
  load: () => Content
}

export type Fate = Intent | { to: 'skipped' | 'error'; reason: string }

export interface Content {
  body: string
  /** This and the byline are plain text of one line, perhaps empty. */
  summary: string
  byline: string
  leadImage?: string
  lists: Record<string, string[]>
  notes: Set<string>
}

export interface Standing {
  status: 'published' | 'scheduled' | 'draft'
  /** Why the public could not read it. */
  restriction?: string
  /** `zone` is that of a date that names no offset. */
  date: { text: string; zone: 'utc' | 'local' }
  /** In UTC. */
  updated: string
}

const DATE = /^(\d{4}-\d\d-\d\d)[ T](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/

export function fateOf({ status, restriction, date, updated }: Standing, timeZone: string): Fate {
  if (status === 'draft') return { to: 'draft', ...(restriction && { reason: restriction }) }

  const time = readDate(date, timeZone)
  if (restriction) {
    if (isRefusal(time)) return { to: 'draft', reason: restriction }
    return { to: 'draft', reason: restriction, ...(status === 'published' ? { publishedAt: time.at } : { time }) }
  }
  if (isRefusal(time)) return { to: 'error', reason: time.message }
  if (status === 'scheduled') return { to: 'scheduled', time }

  const change = updated === date.text ? time : readDate({ text: updated, zone: 'utc' }, timeZone)
  return { to: 'published', time, ...(!isRefusal(change) && change.at > time.at && { updatedAt: change.at }) }
}

function readDate({ text, zone }: Standing['date'], timeZone: string): Moment | Refusal {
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
