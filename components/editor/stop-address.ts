import type { StopName } from '@/lib/editing/documents/find-stop'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { isUuid } from '@/lib/platform/schemas'
import type { DraftPlace } from './draft-store'

/** The stop that an address's parameters name. Null if they name one that cannot exist. */
export function stopNamedBy({ release, schedule }: Record<string, string | string[] | undefined>): StopName | null {
  if (release) return typeof release === 'string' && isUuid(release) ? { release: release.toLowerCase() } : null
  if (schedule) return schedule === 'publish' || schedule === 'correct' ? { schedule } : null
  return {}
}

export function editorAddress(slug: string, documentId: string, { release, schedule }: StopName = {}): string {
  const search = release ? `?release=${release}` : schedule ? `?schedule=${schedule}` : ''
  return `/w/${slug}/documents/${documentId}${search}`
}

/** Where a pending stop or the draft is edited. A schedule that publishes the draft is edited there. */
export function stopNameOf({ releaseId, kind, pinsDraft }: TimelineStop): StopName {
  if (releaseId) return { release: releaseId }
  return kind === 'correct' || (kind === 'publish' && !pinsDraft) ? { schedule: kind } : {}
}

/** The editor in which a place's text is written. */
export function addressOf(slug: string, place: DraftPlace): string {
  if (place.kind === 'new') return `/w/${slug}/documents/new?draft=${place.name}`
  return place.kind === 'edit'
    ? editorAddress(slug, place.documentId, place)
    : correctionAddress(slug, place.documentId)
}

export function correctionAddress(slug: string, documentId: string): string {
  return `${editorAddress(slug, documentId)}/correct`
}
