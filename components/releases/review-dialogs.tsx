import { useRouter } from 'next/navigation'
import type { ComponentProps, ReactNode } from 'react'
import { toast } from 'sonner'
import { useDesk } from '@/components/data/desk'
import { PauseNotice } from '@/components/schedule/pause-notice'
import { ONCE_APPROVED } from '@/components/schedule/wording'
import { Now } from '@/components/time/now'
import { Notice } from '@/components/ui/notice'
import { plural, quoted } from '@/lib/platform/words'
import { releaseHref } from './addresses'
import { ReleaseActionDialog, type ReleaseDialogProps } from './release-action-dialog'
import { SuspensionNotice } from './release-notices'
import { ReleaseTime } from './release-time'
import type { CheckedRelease } from './use-release'
import { STILL_CHECKING } from './use-seen-release'
import { WarningsNotice } from './warnings-notice'
import { changeOf, outcomeOf } from './wording'

type Listing = ComponentProps<typeof ReleaseActionDialog>['lists']

const EVERY_ITEM: Listing = { caption: 'This is what readers would see change.' }

/** What has changed in a suspended release since it was authorized. If no item has, as when one has left, it is all that remain. */
function unconfirmedItems({ readiness, itemCount }: CheckedRelease): Listing {
  if (!readiness?.notReady) return EVERY_ITEM
  const rest = itemCount - readiness.notReady
  const others =
    rest > 0
      ? ` The other ${rest === 1 ? 'page is as it was' : `${plural(rest, 'page')} are as they were`} authorized.`
      : ''
  return {
    only: 'not_ready',
    caption: `This is what readers would see change in the ${readiness.notReady === 1 ? 'page' : 'pages'} concerned.${others}`,
  }
}

function Outcome({ release, condition }: { release: CheckedRelease; condition: string }): ReactNode {
  const { subject, verb } = changeOf(release)
  return (
    <>
      Once {condition}, {subject} will {verb} <ReleaseTime release={release} />.
    </>
  )
}

/** Says that accepting the release as it is would undo a change that some of its pages do not have. */
function LeftOutNotice({ release: { readiness } }: { release: CheckedRelease }): ReactNode {
  if (!readiness?.baseChanged) return null
  return (
    <Notice tone="warning" title="This would leave an earlier change out">
      What comes before {plural(readiness.baseChanged, 'page')} has changed, and this release does not have that change.
      Readers would lose it, and the audit log would say so. To keep it, go back and bring it in.
    </Notice>
  )
}

export function ConfirmReleaseDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const condition = release.requireSecondApprover ? 'confirmed, and approved by a second person' : 'confirmed'
  return (
    <ReleaseActionDialog
      title={`Confirm ${quoted(release.name)}`}
      description={<Outcome release={release} condition={condition} />}
      confirmLabel={release.readiness?.baseChanged ? 'Confirm without the change' : 'Confirm'}
      dismissLabel="Not now"
      action="confirmRelease"
      needs="confirm"
      lists={unconfirmedItems(release)}
      unavailable={!release.isChecked && STILL_CHECKING}
      success={outcomeOf}
      release={release}
      onClose={onClose}
    >
      <SuspensionNotice release={release} />
      <LeftOutNotice release={release} />
      {!release.atOnce && <PauseNotice />}
    </ReleaseActionDialog>
  )
}

const ACCEPTING = { both: 'Approve', text: 'Accept the text', time: 'Accept the time', nothing: 'Approve' }

export function ApproveDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const condition = release.accepts === 'text' ? 'you accept the text and someone else the rest' : 'approved'
  return (
    <ReleaseActionDialog
      title={`Approve ${quoted(release.name)}`}
      description={<Outcome release={release} condition={condition} />}
      confirmLabel={ACCEPTING[release.accepts ?? 'both']}
      dismissLabel="Not now"
      action="confirmRelease"
      needs="approve"
      lists={EVERY_ITEM}
      success={(result) =>
        result.state === 'needs_approval' ? 'The text is accepted. The rest waits for someone else' : outcomeOf(result)
      }
      release={release}
      onClose={onClose}
    >
      <LeftOutNotice release={release} />
      {!release.atOnce && <PauseNotice />}
    </ReleaseActionDialog>
  )
}

export function PublishDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const { name, state, publishAt, atOnce, requireSecondApprover } = release
  const { subject, verb } = changeOf(release)
  return (
    <ReleaseActionDialog
      title={`Publish ${quoted(name)}`}
      description={
        <>
          {subject} will {verb} {requireSecondApprover ? ONCE_APPROVED : <Now />}.
          {publishAt && !atOnce && ' This replaces the date that it has.'}
        </>
      }
      confirmLabel={requireSecondApprover ? 'Request publication' : 'Publish now'}
      action="publishRelease"
      needs="publish"
      lists={state === 'needs_reconfirm' ? unconfirmedItems(release) : EVERY_ITEM}
      success={outcomeOf}
      release={release}
      onClose={onClose}
    >
      <SuspensionNotice release={release} />
      <WarningsNotice release={release} />
    </ReleaseActionDialog>
  )
}

export function SplitDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const { slug } = useDesk().workspace
  const router = useRouter()
  const { name, state, itemCount, removals, readiness, requireSecondApprover } = release
  const moving = readiness?.notReady ?? 0
  const staying = itemCount - moving
  return (
    <ReleaseActionDialog
      title="Send what is ready"
      description={
        <>
          {plural(staying, 'page')} will stay in <bdi>{quoted(name)}</bdi>
          {state === 'planning' ? (
            ', which can then be scheduled'
          ) : (
            <>
              {' '}
              and go out <ReleaseTime release={release} />
              {requireSecondApprover && `, ${ONCE_APPROVED}`}
            </>
          )}
          .
        </>
      }
      confirmLabel="Send what is ready"
      action="splitRelease"
      needs="split"
      lists={{
        only: 'not_ready',
        caption: `${plural(moving, 'page moves', 'pages move')} to a new release with no date.`,
      }}
      onSuccess={({ remainder }) => {
        if (remainder) {
          const open = { label: 'Open', onClick: () => router.push(releaseHref(slug, remainder.id)) }
          toast.success(`${plural(remainder.itemCount, 'page')} moved to ${quoted(remainder.name)}`, { action: open })
        }
        onClose()
      }}
      release={release}
      onClose={onClose}
    >
      {removals > 0 && (
        <Notice tone="warning" title="This release also takes pages down">
          A takedown that is ready goes ahead, even if the page that replaces it is among those that move.
        </Notice>
      )}
    </ReleaseActionDialog>
  )
}
