import { useState, type ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { ApproveDialog, ConfirmReleaseDialog } from '@/components/releases/review-dialogs'
import { useRelease } from '@/components/releases/use-release'
import { nameOfStop, namesOfStops } from '@/components/schedule/stop-wording'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice, QUIET_BAND_STYLE } from '@/components/ui/notice'
import { STATES } from '@/components/ui/state-badge'
import type { Preloaded } from '@/lib/api/desk'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { isPending } from '@/lib/editing/documents/suspended-stops'
import { useEditorSession } from './use-session'

const isHeld = ({ state }: TimelineStop): boolean => state === 'needs_reconfirm' || state === 'needs_approval'

/** Says what waits for a person: the page's releases, which it offers to review in order, or a change before the open one. */
export function HeldNotice(): ReactNode {
  const { timeline, stop, can } = useEditorSession()
  const [reviewing, setReviewing] = useState<TimelineStop | null>(null)
  const here = timeline.find((each) => (stop ? each.id === stop.id : isPending(each) && each.pinsDraft))
  const earlier =
    here?.earlierHeld &&
    timeline
      .slice(0, timeline.indexOf(here))
      .findLast((each) => isHeld(each) && [here.previousVersionId, null].includes(each.versionId))
  const held = timeline.filter((each) => each.role === 'release' && isHeld(each))
  const [first] = held

  const actions = first && can('publish') && (
    <Button size="sm" onClick={() => setReviewing(first)}>
      <span className="max-w-56 truncate">Review {nameOfStop(first)}</span>
    </Button>
  )
  // Reviews come after the merges, each of which would suspend its release again.
  const isMerging = timeline.some((each) => isPending(each) && each.baseChanged && each.state !== 'planning')
  const offered = first && !isMerging
  return (
    <>
      {(offered || earlier) && (
        <Notice
          tone="warning"
          icon={STATES.needs_reconfirm.icon}
          actions={offered && actions}
          className={QUIET_BAND_STYLE}
        >
          {offered &&
            `${namesOfStops(held)} will not go out until someone who may publish has reviewed ${held.length === 1 ? 'it' : 'each'}. `}
          {earlier &&
            `This version follows ${earlier.role === 'release' && !earlier.versionId ? 'the takedown in ' : ''}${nameOfStop(earlier)}, which is held, and goes out only if that does.`}
        </Notice>
      )}
      {reviewing && <Review stop={reviewing} onClose={() => setReviewing(null)} />}
    </>
  )
}

interface ReviewProps {
  stop: TimelineStop
  onClose: () => void
}

/** The same review as on the release's own screen, which shows all of its pages that have changed. */
function Review({ stop, onClose }: ReviewProps): ReactNode {
  const input = { releaseId: stop.id }
  const query = useDeskQuery('getReleaseSummary', input)
  if (query.data) return <LoadedReview stop={stop} first={{ input, data: query.data }} onClose={onClose} />
  return (
    query.error && (
      <Dialog title={`Review ${nameOfStop(stop)}`} onClose={onClose}>
        <Notice tone="danger">{query.error.message}</Notice>
      </Dialog>
    )
  )
}

function LoadedReview({ stop, first, onClose }: ReviewProps & { first: Preloaded<'getReleaseSummary'> }): ReactNode {
  const Named = stop.state === 'needs_approval' ? ApproveDialog : ConfirmReleaseDialog
  return <Named release={useRelease(first).release} onClose={onClose} />
}
