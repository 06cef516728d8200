import type { Verb } from '@/lib/identity/access/abilities'
import type { Collection } from '@/lib/identity/access/context'
import { REVIEW_STATUSES, type ReviewStatus } from '@/lib/identity/access/review-statuses'

export const STATUSES = [...REVIEW_STATUSES, 'published', 'archived'] as const

export type Status = (typeof STATUSES)[number]

const REQUIREMENT: Record<ReviewStatus, string> = {
  draft: 'written',
  in_review: 'in review or approved',
  approved: 'approved',
}

const IS_ARCHIVED = 'This document is archived. Move it back to draft first.'

export function isBefore(status: Status, other: Status): boolean {
  return STATUSES.indexOf(status) < STATUSES.indexOf(other)
}

/** Whether a version's status is short of what its collection publishes from, so that approving it would let it go out. */
export function lacksReview(status: Status, { publishFrom }: Pick<Collection, 'publishFrom'>): boolean {
  return publishFrom !== null && isBefore(status, publishFrom)
}

/** The ability that a move to another status takes. Approving takes the right to publish, as does archiving a live page. */
export function verbToMove(to: ReviewStatus | 'archived', { isLive }: { isLive: boolean }): Verb {
  return to === 'approved' || (to === 'archived' && isLive) ? 'publish' : 'changeStatus'
}

/** Why a version cannot move to this status of review, whoever asks. Null if it can. */
export function whyCannotMove(from: Status, to: ReviewStatus): string | null {
  if (from === 'published') return 'This version has gone live. Edit it to make a draft, or unpublish it.'
  return from === 'archived' && to !== 'draft' ? IS_ARCHIVED : null
}

/** Why a version in this status may be neither published nor scheduled, or null if it may. */
export function whyUnpublishable(status: Status, collection: Pick<Collection, 'name' | 'publishFrom'>): string | null {
  const { name, publishFrom } = collection
  if (status === 'published') return 'This version is already live. Edit the page to publish a change.'
  if (status === 'archived') return IS_ARCHIVED
  if (publishFrom === null) return `${name} never publishes. An admin can change that in its settings.`
  return lacksReview(status, collection)
    ? `Pages in ${name} must be ${REQUIREMENT[publishFrom]} before they go out.`
    : null
}

/** Why a pipeline whose trust has this minimum may not schedule a version in this status, or null if it may. */
export function whyBelowTrust(status: Status, minimum: ReviewStatus | undefined): string | null {
  return minimum && isBefore(status, minimum)
    ? `This trust schedules only pages that are ${REQUIREMENT[minimum]}.`
    : null
}
