import { isRefusal, Refusal } from '@/lib/platform/refusal'
import { momentOf } from '@/lib/transfer/import/dates/moment'
import { readStamp } from '@/lib/transfer/import/dates/read-stamp'
import type { Moment, PageEntry, Setting } from '@/lib/transfer/import/entry'
import { answerOf } from '@/lib/transfer/import/hiding/words'
import type { Keys } from './keys'
import type { Place } from './locate'
import { whyHidden } from './why-hidden'

/** Hugo's, with the aliases that it knows, then Astro's. Jekyll's `published` is a date only to Hugo. */
const PUBLISH_KEYS = ['publishDate', 'pubDate', 'pubDatetime', 'published']
const EXPIRY_KEYS = ['expiryDate', 'unpublishDate']
const UPDATE_KEYS = ['lastmod', 'modified', 'updatedDate', 'last_modified_at']

/** What front matter says of whether and when a page is out. */
export function readStatus(keys: Keys, place: Place, setting: Setting): Pick<PageEntry, 'intent' | 'takedown'> {
  const reason = whyHidden(keys.fields) ?? place.whyDraft
  const isUnfinished = takeDraftFlags(keys) || place.whyDraft !== undefined
  const time = readTime(keys, place, setting)
  const takedown = takeMoment(keys, EXPIRY_KEYS, setting)
  // A draft's date is only when it was begun. A page that was merely hidden keeps its own.
  if (reason)
    return { intent: { to: 'draft', reason, time, publishedAt: isUnfinished ? undefined : time?.at }, takedown }
  if (!time) return { intent: { to: 'draft', reason: 'It has no date.' }, takedown }
  return { intent: { to: 'published', time, updatedAt: readUpdate(keys, setting) }, takedown }
}

function takeDraftFlags(keys: Keys): boolean {
  const isUnpublished = answerOf(keys.find('published')?.value) !== undefined && !keys.takeFlag('published')
  const status = keys.find('status')?.value
  return (
    keys.takeFlag('draft') === true ||
    isUnpublished ||
    (typeof status === 'string' && /^(draft|pending)$/i.test(status))
  )
}

/** A date to publish on outranks the page's own date, unless that is later and still to come. */
function readTime(keys: Keys, { day }: Place, setting: Setting): Moment | undefined {
  const publish = takeMoment(keys, PUBLISH_KEYS, setting)
  const own = publish ? findMoment(keys, ['date'], setting) : takeMoment(keys, ['date'], setting)
  if (publish && own && own.at > publish.at && own.at > setting.now) return own
  return publish ?? own ?? (day ? momentIn(day, 'The date in its name', setting) : undefined)
}

/** It decides nothing, so one that cannot be read simply stays a field. */
function readUpdate(keys: Keys, setting: Setting): Date | undefined {
  try {
    return takeMoment(keys, UPDATE_KEYS, setting)?.at
  } catch (error) {
    if (isRefusal(error)) return undefined
    throw error
  }
}

function takeMoment(keys: Keys, names: string[], setting: Setting): Moment | undefined {
  const moment = findMoment(keys, names, setting)
  keys.drop(keys.find(...names)?.key ?? '')
  return moment
}

function findMoment(keys: Keys, names: string[], setting: Setting): Moment | undefined {
  const { key = '', value } = keys.find(...names) ?? {}
  if (value === undefined) return undefined
  return momentIn(typeof value === 'string' ? value : JSON.stringify(value), key, setting)
}

function momentIn(text: string, label: string, { dateOrder, defaultTime, timeZone }: Setting): Moment | undefined {
  // Hugo writes the first day of the year 1 where it has no date.
  if (text.startsWith('0001-01-01')) return undefined
  try {
    const stamp = readStamp(text, dateOrder)
    return stamp ? momentOf(stamp, { time: defaultTime ?? '00:00', timeZone }) : undefined
  } catch (error) {
    throw isRefusal(error) ? new Refusal(error.code, `${label}: ${error.message}`) : error
  }
}
