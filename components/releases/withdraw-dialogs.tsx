import { useRouter } from 'next/navigation'
import { useTransition, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Instant } from '@/components/time/instant'
import { quoted } from '@/lib/platform/words'
import { releasesHref } from './addresses'
import { ReleaseActionDialog, type ReleaseDialogProps } from './release-action-dialog'

const LATER_VERSIONS = 'Any later version that was written over one of its pages may then need re-confirmation.'

function WillNotGoOut({ release: { name, publishAt, atOnce } }: Pick<ReleaseDialogProps, 'release'>): ReactNode {
  return (
    <>
      Nothing in <bdi>{quoted(name)}</bdi> will go out
      {publishAt && !atOnce && (
        <>
          {' '}
          on <Instant at={publishAt} className="font-medium text-ink" />
        </>
      )}
      .
    </>
  )
}

export function CancelDateDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  return (
    <ReleaseActionDialog
      title="Cancel the date?"
      description={
        <>
          <WillNotGoOut release={release} /> It keeps its pages, and can be scheduled again. {LATER_VERSIONS}
        </>
      }
      confirmLabel="Cancel the date"
      dismissLabel="Keep it"
      destructive
      action="cancelRelease"
      needs="cancel"
      success={`${quoted(release.name)} no longer has a date`}
      release={release}
      onClose={onClose}
    />
  )
}

export function DeleteReleaseDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const { slug } = useDesk().workspace
  const router = useRouter()
  const [isLeaving, leave] = useTransition()
  return (
    <ReleaseActionDialog
      title="Delete this release?"
      description={
        <>
          <WillNotGoOut release={release} />{' '}
          {release.itemCount > 0 && `What was written in it stays in each page’s history. ${LATER_VERSIONS}`}
        </>
      }
      confirmLabel="Delete release"
      destructive
      action="deleteRelease"
      needs="edit"
      pending={isLeaving}
      success={`${quoted(release.name)} deleted`}
      onSuccess={() => leave(() => router.replace(releasesHref(slug)))}
      release={release}
      onClose={onClose}
    />
  )
}
