import type { DocumentState } from '@/lib/content/documents/document-state'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import { whyUnpublishable } from '@/lib/content/documents/status'
import { Refusal } from '@/lib/platform/refusal'
import { formatWithZone } from '@/lib/platform/time/format'
import type { ResolvedTime } from '@/lib/platform/time/time-input'
import type { Target } from './targets'

/** Whichever went out second would erase the other, so a document never has both under way. */
export const CORRECTION_WAITS = 'A change to the live page is waiting to go out. Let it go first, or cancel it.'

/** A page that fell due in a pause with its takedown would otherwise go up after its end, and stay. */
export const TAKEDOWN_WAITS = 'Its takedown needs re-confirmation. Confirm, reschedule or cancel that first.'

/** For actions on many pages, which show nobody the difference. */
export const ERASES_CORRECTION = 'The live page has a correction that this version may lack. Review it by itself.'

export const HAS_NO_TIME = 'A correction or an undo has no time to change.'

/** Why the current version, or the one that is kept, may be neither published nor scheduled. Null if it may. */
export function whyNotNow({ current, collection, pending }: DocumentState, target?: Target): string | null {
  const { status } = (target?.kept && pending.publish?.version) || current
  const takedown = pending.unpublish?.state === 'needs_reconfirm' ? TAKEDOWN_WAITS : null
  return whyUnpublishable(status, collection) ?? (pending.correct ? CORRECTION_WAITS : takedown)
}

export function requirePublishable(document: DocumentState, target?: Target): void {
  const reason = whyNotNow(document, target)
  if (reason) throw new Refusal('INVALID_TRANSITION', reason)
}

/** Why this time would put a document's takedown at or before its publication. Null if it would not. */
export function whyOutOfOrder(
  { pending: { publish, unpublish } }: DocumentState,
  kind: ScheduleKind,
  { at, timeZone }: Pick<ResolvedTime, 'at' | 'timeZone'>,
): string | null {
  if (kind === 'publish' && unpublish && at.getTime() >= Date.parse(unpublish.at)) {
    return `It is to come down on ${formatWithZone(unpublish.at, timeZone)}. Choose an earlier time, or move or cancel the takedown.`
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
