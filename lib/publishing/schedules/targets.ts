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

/** A target that the actor was shown to come after this version. */
export function following(target: Target, previousVersionId: string | undefined): Target {
  return previousVersionId && isUuid(previousVersionId) ? { ...target, previousId: previousVersionId } : target
}
