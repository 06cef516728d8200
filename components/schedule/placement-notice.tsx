import type { ReactNode } from 'react'
import { AS_OPENED, useDeskQuery } from '@/components/data/use-desk-query'
import { Notice } from '@/components/ui/notice'
import type { Placement } from '@/lib/editing/documents/preview-placement'
import { nameOfStop, namesOfStops, suspensionOf } from './stop-wording'

/** Where a page's publication would stand among its releases, at an instant or `now`. Null if it is in none, or that is not known yet. */
export function usePlacement(documentId: string, at: string | null): Placement | null {
  const input = { documentId, publishAt: at && at !== 'now' ? at : undefined }
  return useDeskQuery('previewPlacement', input, { ...AS_OPENED, enabled: at !== null }).data ?? null
}

/** Says what a version would follow, what it would erase or let out early, and which releases it suspends. */
export function PlacementNotice({ placement }: { placement: Placement | null }): ReactNode {
  if (!placement) return null
  const { baseChanged, carries, suspends, previous } = placement
  const isRisky = baseChanged || carries.length > 0 || suspends.length > 0
  return (
    <Notice tone={isRisky ? 'warning' : 'neutral'}>
      {whatComesBefore(placement)}{' '}
      {baseChanged &&
        (carries.length === 0 || previous?.role === 'release') &&
        'This text was not written over that version, and may erase what changed in it. '}
      {carries.length > 0 && `It has the text of ${namesOfStops(carries)}, which will not be out by then. `}
      {suspensionOf('This', suspends)}
    </Notice>
  )
}

function whatComesBefore({ previous, previousIsLive, previousVersionId }: Placement): string {
  if (!previous)
    return previousVersionId ? 'It follows the version that was last live.' : 'No version goes live before it.'
  const version = `version ${previous.versionNumber}, ${previous.role === 'live' ? 'which is live now' : `from ${nameOfStop(previous)}`}`
  return previousIsLive ? `It replaces ${version}.` : `It puts the page back up after a takedown of ${version}.`
}
