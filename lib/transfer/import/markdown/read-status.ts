import { isRefusal, Refusal } from '@/lib/platform/refusal'
import { momentOf } from '@/lib/transfer/import/dates/moment'
import { readDate } from '@/lib/transfer/import/dates/read-date'
import type { Moment, PageEntry, ReadOptions } from '@/lib/transfer/import/entry'
import { yesOrNo } from '@/lib/transfer/import/hiding/words'
import type { FileLocation } from './folder-layout'
import type { FrontMatterKeys } from './front-matter-keys'
import { whyHidden } from './why-hidden'

/** The keys of a publication date: Hugo's with its aliases, then Astro's. Jekyll's `published` is a date only to Hugo. */
const PUBLISH_KEYS = ['publishDate', 'pubDate', 'pubDatetime', 'published']
const EXPIRY_KEYS = ['expiryDate', 'unpublishDate']
const UPDATE_KEYS = ['lastmod', 'modified', 'updatedDate', 'last_modified_at']

/** What front matter says of whether and when a page is published. */
export function readStatus(
  keys: FrontMatterKeys,
  place: FileLocation,
  options: ReadOptions,
): Pick<PageEntry, 'intent' | 'takedown'> {
  const reason = whyHidden(keys.fields) ?? place.whyDraft
  const isUnfinished = takeDraftFlags(keys) || place.whyDraft !== undefined
  const time = readTime(keys, place, options)
  const takedown = takeMoment(keys, EXPIRY_KEYS, options)
  // A draft's date is only when it was begun. A page that was merely hidden keeps its own.
  if (reason)
    return { intent: { to: 'draft', reason, time, publishedAt: isUnfinished ? undefined : time?.at }, takedown }
  if (!time) return { intent: { to: 'draft', reason: 'It has no date.' }, takedown }
  return { intent: { to: 'published', time, updatedAt: readUpdate(keys, options) }, takedown }
}

function takeDraftFlags(keys: FrontMatterKeys): boolean {
  const isUnpublished = yesOrNo(keys.find('published')?.value) !== undefined && !keys.takeFlag('published')
  const status = keys.find('status')?.value
  return (
    keys.takeFlag('draft') === true ||
    isUnpublished ||
    (typeof status === 'string' && /^(draft|pending)$/i.test(status))
  )
}

/** A date to publish on outranks the page's own date, unless that is later and still to come. */
function readTime(keys: FrontMatterKeys, { day }: FileLocation, options: ReadOptions): Moment | undefined {
  const publish = takeMoment(keys, PUBLISH_KEYS, options)
  const own = publish ? findMoment(keys, ['date'], options) : takeMoment(keys, ['date'], options)
  if (publish && own && own.at > publish.at && own.at > options.now) return own
  return publish ?? own ?? (day ? momentIn(day, 'The date in its name', options) : undefined)
}

/** The date of the last change decides nothing, so an unreadable one simply stays a field. */
function readUpdate(keys: FrontMatterKeys, options: ReadOptions): Date | undefined {
  try {
    return takeMoment(keys, UPDATE_KEYS, options)?.at
  } catch (error) {
    if (isRefusal(error)) return undefined
    throw error
  }
}

function takeMoment(keys: FrontMatterKeys, names: string[], options: ReadOptions): Moment | undefined {
  const moment = findMoment(keys, names, options)
  keys.drop(keys.find(...names)?.key ?? '')
  return moment
}

function findMoment(keys: FrontMatterKeys, names: string[], options: ReadOptions): Moment | undefined {
  const { key = '', value } = keys.find(...names) ?? {}
  if (value === undefined) return undefined
  return momentIn(typeof value === 'string' ? value : JSON.stringify(value), key, options)
}

function momentIn(text: string, label: string, { dateOrder, defaultTime, timeZone }: ReadOptions): Moment | undefined {
  // Hugo writes the first day of the year 1 where it has no date.
  if (text.startsWith('0001-01-01')) return undefined
  try {
    const date = readDate(text, dateOrder)
    return date ? momentOf(date, { time: defaultTime ?? '00:00', timeZone }) : undefined
  } catch (error) {
    throw isRefusal(error) ? new Refusal(error.code, `${label}: ${error.message}`) : error
  }
}
