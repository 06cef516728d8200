import type { DocumentState } from '@/lib/content/documents/document-state'
import { idSchema, isUuid } from '@/lib/platform/schemas'

/** What a change does to the document `id`: it puts a version live, or with none unpublishes the page. */
export interface Target {
  id: string
  versionId: string | null
  /** The schedule keeps this version, and later saves do not suspend it. */
  kept?: boolean
  /** A page that is off the site takes the date of this publication. If it is absent, a schedule keeps its choice. */
  redate?: boolean
  /** The version that the actor was shown as the one before this on the page's timeline. */
  previousId?: string | null
  /** The actor was shown the schedule that this replaces, and with it the version that comes before that. */
  sawSchedule?: boolean
}

export function currentVersion({ id, current }: DocumentState): Target {
  return { id, versionId: current.id }
}

export function keptVersion({ id, pending }: DocumentState): Target {
  return { id, versionId: pending.publish?.version?.id ?? null, kept: true }
}

export function takedownOf({ id }: Pick<DocumentState, 'id'>): Target {
  return { id, versionId: null }
}

export const previousVersionSchema = idSchema
  .optional()
  .describe(
    'For a page that is in a release: the version that the actor saw as the one before this. Unless it is named, a version that was not written over it needs re-confirmation',
  )

/** A target with what the actor was shown of its place: the version before it, or the schedule that it replaces. */
export function following(
  target: Target,
  { previousVersionId, expectedFingerprint }: { previousVersionId?: string; expectedFingerprint?: string | null },
): Target {
  if (previousVersionId && isUuid(previousVersionId)) return { ...target, previousId: previousVersionId }
  return expectedFingerprint ? { ...target, sawSchedule: true } : target
}
