import type { DocumentState } from '@/lib/content/documents/document-state'
import type { ScheduleKind, ScheduleState } from '@/lib/content/documents/pending'
import { whyUnpublishable, type Status } from '@/lib/content/documents/status'
import type { Collection } from '@/lib/identity/access/context'
import { Refusal } from '@/lib/platform/refusal'
import { formatWithZone } from '@/lib/platform/time/format'
import type { ResolvedTime } from '@/lib/platform/time/time-input'
import type { Target } from './targets'

/** A document never has a correction and a publication under way, since whichever went out second would erase the other. */
export const CORRECTION_WAITS = 'A change to the live page is waiting to go out. Let it go first, or cancel it.'

/** A page that fell due in a pause, with its takedown, must not go live after its end and then stay live. */
const TAKEDOWN_WAITS = 'Its takedown needs re-confirmation. Confirm, reschedule or cancel that first.'

/** Why an action on many pages skips one whose base has changed: it shows nobody what would be lost. */
export const ERASES_CORRECTION =
  'The live page has a correction, or another change, that this version may lack. Review it by itself.'

export const NO_RETRY_WHILE_PAUSED = 'Publishing is paused, so it is not tried again. Resume, and then confirm it.'

/** Why a version in this status may not go out beside its document's other schedules. Null if it may. */
export function whyBlocked(
  status: Status,
  collection: Collection,
  others: { correct?: object | boolean | null; unpublish?: { state: ScheduleState } | null },
): string | null {
  const takedown = others.unpublish?.state === 'needs_reconfirm' ? TAKEDOWN_WAITS : null
  return whyUnpublishable(status, collection) ?? (others.correct ? CORRECTION_WAITS : takedown)
}

/** Why a document's current version, or the kept one that `target` names, may be neither published nor scheduled. */
export function whyNotPublishable({ current, collection, pending }: DocumentState, target?: Target): string | null {
  const { status } = (target?.kept && pending.publish?.version) || current
  return whyBlocked(status, collection, pending)
}

/** Why a document can be given no takedown. Null if it can. */
export function whyNoTakedown({ live, scheduled }: { live: boolean; scheduled: boolean }): string | null {
  return live || scheduled ? null : 'This page is neither live nor scheduled. Publish or schedule it first.'
}

export function requirePublishable(document: DocumentState, target?: Target): void {
  const reason = whyNotPublishable(document, target)
  if (reason) throw new Refusal('INVALID_TRANSITION', reason)
}

/** Why this time would put a document's takedown at or before its publication. Null if it would not. */
export function whyOutOfOrder(
  { pending: { publish, unpublish } }: DocumentState,
  kind: ScheduleKind,
  { at, timeZone }: Pick<ResolvedTime, 'at' | 'timeZone'>,
): string | null {
  if (kind === 'publish' && unpublish && at.getTime() >= Date.parse(unpublish.at)) {
    return `It is to be unpublished on ${formatWithZone(unpublish.at, timeZone)}. Choose an earlier time, or move or cancel the takedown.`
  }
  if (kind === 'unpublish' && publish && at.getTime() <= Date.parse(publish.at)) {
    return `It is to be published on ${formatWithZone(publish.at, timeZone)}. Choose a later time, or move or cancel the publication.`
  }
  return null
}

export function requireInOrder(...given: Parameters<typeof whyOutOfOrder>): void {
  const reason = whyOutOfOrder(...given)
  if (reason) throw new Refusal('VALIDATION', reason)
}
