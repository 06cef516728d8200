import type { ReactNode } from 'react'
import { namesOfStops } from '@/components/schedule/stop-wording'
import { Notice } from '@/components/ui/notice'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'

/** Before a correction: names the releases whose versions will lack it. */
export function NeedsFixNotice({ timeline }: { timeline: TimelineStop[] }): ReactNode {
  const versions = timeline.filter(({ role, versionId }) => role === 'release' && versionId)
  if (versions.length === 0) return null
  return (
    <Notice tone="warning">
      {namesOfStops(versions)} will need this fix too, and will not go out as{' '}
      {versions.length === 1 ? 'it is' : 'they are'}. The editor offers to bring it in next.
    </Notice>
  )
}
