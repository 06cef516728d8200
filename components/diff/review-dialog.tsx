'use client'

import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import type { Action } from '@/components/data/failure'
import { useAction } from '@/components/data/use-action'
import { useHasPassed } from '@/components/time/clock'
import { Countdown, Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { quoted } from '@/components/ui/quoted'
import { whyUnpublishable } from '@/lib/content/status'
import type { ScheduleView } from '@/lib/scheduling/schedule-view'
import { useVersionPair, VersionDiff } from './version-diff'

interface Pinned {
  documentId: string
  expectedVersionId: string
}

export interface ReviewActions {
  confirm: Action<Pinned & { expectedPublishAt: string }, unknown>
  changeStatus: Action<Pinned & { status: 'approved' }, unknown>
}

interface ReviewDialogProps {
  /** Keep it fresh. The dialog holds on to the version and instant that it opened with, and says when they are old. */
  schedule: ScheduleView
  actions: ReviewActions
  onClose: () => void
  /** More buttons, at the start of the footer. */
  children?: ReactNode
}

/** Shows what changed since a schedule was authorized, and confirms exactly the version and the instant shown. */
export function ReviewDialog({ schedule, actions, onClose, children }: ReviewDialogProps): ReactNode {
  const [shown, setShown] = useState(schedule)
  const { documentId, currentVersionId: expectedVersionId, publishAt } = shown
  const pair = { documentId, fromVersionId: shown.versionId, toVersionId: expectedVersionId }
  const loaded = useVersionPair(pair).data !== undefined
  const passed = useHasPassed(publishAt)
  const collection = useDesk().collections.find(({ path }) => path === schedule.collection)

  const confirm = useAction(actions.confirm, { inlineError: true, success: 'Confirmed', onSuccess: onClose })
  const approve = useAction(actions.changeStatus, { inlineError: true, success: 'Approved' })
  const error = confirm.error ?? approve.error

  const outdated = whyOutdated(shown, schedule)
  const settled = schedule.state === 'armed' && `${schedule.lastAuthorizedBy.name} has confirmed it already.`
  const unavailable = settled || outdated || schedule.blocker || (!loaded && 'The changes have not loaded yet.')
  const approvable = collection && schedule.status !== 'archived' && !whyUnpublishable('approved', collection)

  function showLatest(): void {
    confirm.reset()
    approve.reset()
    setShown(schedule)
  }

  const title = <bdi>{quoted(shown.title)}</bdi>
  const when = <Instant at={publishAt} className="font-medium text-ink" />
  const description = passed ? (
    <>
      Its time, {when}, has passed, so confirming publishes this version of {title} now.
    </>
  ) : (
    <>
      Confirming publishes this version of {title} on {when}, <Countdown at={publishAt} />.
    </>
  )
  const footer = (
    <>
      <div className="flex grow flex-wrap gap-2">{children}</div>
      <Button onClick={onClose}>Not now</Button>
      <Button type="submit" variant="primary" pending={confirm.isPending} unavailable={unavailable}>
        Confirm
      </Button>
    </>
  )

  return (
    <Dialog
      title="Review and confirm"
      description={description}
      size="lg"
      onClose={onClose}
      onSubmit={() => confirm.mutate({ documentId, expectedVersionId, expectedPublishAt: publishAt })}
      footer={footer}
    >
      {settled && <Notice>{settled}</Notice>}
      {outdated && !settled && (
        <Notice tone="warning" actions={<Button onClick={showLatest}>Show the latest</Button>}>
          {outdated}
        </Notice>
      )}
      {!outdated && schedule.blocker && (
        <Notice
          tone="warning"
          title="This version cannot go out yet"
          actions={
            approvable && (
              <Button
                pending={approve.isPending}
                onClick={() => approve.mutate({ documentId, expectedVersionId, status: 'approved' })}
              >
                Approve this version
              </Button>
            )
          }
        >
          {schedule.blocker}
        </Notice>
      )}
      {error && !outdated && !settled && <Notice tone="danger">{error.message}</Notice>}
      {/* Focus starts on the changes, so that the arrow keys scroll them and a stray Enter confirms nothing. */}
      <div role="group" aria-label="Changes" tabIndex={0} data-autofocus className="flex flex-col gap-3 outline-none">
        <p className="text-muted">
          Authorized by {shown.lastAuthorizedBy.name}.{' '}
          {shown.editedBy.length > 0
            ? `Edited since by ${new Intl.ListFormat('en').format(shown.editedBy.map(({ name }) => name))}.`
            : shown.suspension?.reason}
        </p>
        <VersionDiff {...pair} />
      </div>
    </Dialog>
  )
}

function whyOutdated(shown: ScheduleView, latest: ScheduleView): string | null {
  if (latest.currentVersionId !== shown.currentVersionId) return 'It was edited again while you were reading.'
  return latest.publishAt === shown.publishAt ? null : 'It was moved to another time while you were reading.'
}
