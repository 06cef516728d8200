import type { Collection } from '@/lib/identity/access/context'
import { REVIEW_STATUSES, type ReviewStatus } from '@/lib/identity/access/review-statuses'

export const STATUSES = [...REVIEW_STATUSES, 'published', 'archived'] as const

export type Status = (typeof STATUSES)[number]

const REQUIREMENT: Record<ReviewStatus, string> = {
  draft: 'written',
  in_review: 'in review or approved',
  approved: 'approved',
}

export function isBefore(status: Status, other: Status): boolean {
  return STATUSES.indexOf(status) < STATUSES.indexOf(other)
}

/** Why a version in this status may be neither published nor scheduled, or null if it may. */
export function whyUnpublishable(status: Status, collection: Pick<Collection, 'name' | 'publishFrom'>): string | null {
  const { name, publishFrom } = collection
  if (status === 'published') return 'This version is already live. Edit the page to publish a change.'
  if (status === 'archived') return 'This document is archived. Move it back to draft first.'
  if (publishFrom === null) return `${name} never publishes. An admin can change that in its settings.`
  if (isBefore(status, publishFrom)) return `Pages in ${name} must be ${REQUIREMENT[publishFrom]} before they go out.`
  return null
}

/** Why a pipeline whose trust has this minimum may not schedule a version in this status, or null if it may. */
export function whyBelowTrust(status: Status, minimum: ReviewStatus | undefined): string | null {
  return minimum && isBefore(status, minimum)
    ? `This trust schedules only pages that are ${REQUIREMENT[minimum]}.`
    : null
}
