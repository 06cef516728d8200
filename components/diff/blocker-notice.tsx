import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { lacksReview, type Status } from '@/lib/content/documents/status'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'

interface BlockerNoticeProps {
  schedule: ScheduleView
  /** The version that the review shows. */
  versionId: string
  status: Status | undefined
  reason: string
}

/** Says why a reviewed version cannot be confirmed, and offers to approve it if it is below its review rule. */
export function BlockerNotice({ schedule, versionId, status, reason }: BlockerNoticeProps): ReactNode {
  const collection = useDesk().collections.find(({ path }) => path === schedule.collection)
  const approve = useAction('changeStatus', { inlineError: true, success: 'Approved' })
  const actions = collection && status && lacksReview(status, collection) && (
    <Button
      pending={approve.isPending}
      onClick={() =>
        approve.mutate({ documentId: schedule.documentId, expectedVersionId: versionId, status: 'approved' })
      }
    >
      Approve this version
    </Button>
  )
  return (
    <>
      <Notice tone="warning" title="This version cannot go out yet" actions={actions}>
        {reason}
      </Notice>
      {approve.error && <Notice tone="danger">{approve.error.message}</Notice>}
    </>
  )
}
