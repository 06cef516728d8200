import { ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Menu, MenuItem, MenuLabel } from '@/components/ui/menu'
import { StateBadge, STATES } from '@/components/ui/state-badge'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { isBefore, verbToMove, whyCannotMove } from '@/lib/content/documents/status'
import { REVIEW_STATUSES, type ReviewStatus } from '@/lib/identity/access/review-statuses'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

export const STATUS_MOVE_LABELS: Record<ReviewStatus, string> = {
  draft: 'Move back to draft',
  in_review: 'Send for review',
  approved: 'Approve',
}

export const WOULD_CANCEL = 'It would cancel the schedule, which only someone who may publish can do.'

export function StatusMenu({ document }: { document: DocumentView }): ReactNode {
  const { can, draft, stop, current } = useEditorSession()
  const flow = useEditorFlow()
  const badge = <StateBadge state={document.status} />
  // Unsaved text is saved first, as a draft.
  const from = draft ? 'draft' : document.status
  if (!can('changeStatus') || from === 'published' || (stop && !stop.isReviewable)) return badge

  function obstacle(to: ReviewStatus): string | false | null {
    if (from === 'archived' || can('publish')) return whyCannotMove(from, to)
    if (!can(verbToMove(to, { isLive: document.liveVersionId !== null })))
      return 'Only someone who may publish can approve.'
    return (
      document.moveBackCancels && (!stop || document.versionId === current?.id) && isBefore(to, from) && WOULD_CANCEL
    )
  }

  const trigger = (
    <Button variant="ghost" size="sm" className="gap-0.5 px-1" aria-label={`Status: ${STATES[document.status].label}`}>
      {badge}
      <ChevronDown />
    </Button>
  )
  return (
    <Menu trigger={trigger} align="start">
      <MenuLabel>Review</MenuLabel>
      {REVIEW_STATUSES.filter((to) => to !== from).map((to) => (
        <MenuItem key={to} icon={STATES[to].icon} unavailable={obstacle(to)} onSelect={() => flow.begin(to)}>
          {STATUS_MOVE_LABELS[to]}
        </MenuItem>
      ))}
    </Menu>
  )
}
