import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { releaseHref } from '@/components/releases/addresses'
import { TimeDialog, type ChosenTime } from '@/components/schedule/time-dialog'
import { formatWithZone } from '@/lib/platform/time/format'
import { plural, quoted } from '@/lib/platform/words'
import type { BulkPreview } from '@/lib/publishing/schedules/preview-many'
import { BulkPreviewDialog, type PreviewPosition } from './bulk-preview-dialog'
import { WholeChoice } from './whole-choice'

type Pages = { set: string } | { ids: string[] }

interface BulkScheduleDialogProps {
  pages: Pages
  /** The name to offer for the release. Without one, as for a single page, no release is offered. */
  suggestedName?: string
  onScheduled?: () => void
  onClose: () => void
}

/**
 * Asks for the time, previews the outcome page by page, and then schedules exactly the versions previewed. Unless the
 * viewer chooses otherwise they become a release, to which it then leads.
 */
export function BulkScheduleDialog({ pages, suggestedName, onScheduled, onClose }: BulkScheduleDialogProps): ReactNode {
  const { slug } = useDesk().workspace
  const router = useRouter()
  const [isWhole, setWhole] = useState(true)
  const [name, setName] = useState(suggestedName ?? '')
  const release = isWhole ? name.trim() || suggestedName : undefined
  const [time, setTime] = useState<ChosenTime>()
  const [shown, setShown] = useState<{ preview: BulkPreview; place: PreviewPosition; changed: boolean }>()
  const title = 'set' in pages ? 'Schedule Set Publish' : `Schedule ${plural(pages.ids.length, 'document')}`

  const unapproved = shown?.preview.needsApproval

  // An action rather than a query, because a selection's ids do not fit in an address.
  const previewing = useAction('previewMany', { inlineError: true, overlap: true })
  const schedule = useAction('scheduleAsPreviewed', {
    inlineError: true,
    success: ({ scheduled, publishAt }, { timeZone = 'UTC', backdate }) =>
      `${plural(scheduled, 'page')} ${backdate && !unapproved ? 'going live now, dated' : 'scheduled for'} ${formatWithZone(publishAt, timeZone)}` +
      (unapproved ? `, ${unapproved.toLocaleString('en')} of them waiting for approval` : ''),
    onSuccess({ releaseId }) {
      onScheduled?.()
      onClose()
      if (releaseId) router.push(releaseHref(slug, releaseId))
    },
    onError: ({ code }) => code === 'STALE_VERSION' && time && show(time, {}),
  })

  function show(at: ChosenTime, place: PreviewPosition): void {
    setTime(at)
    const onSuccess = (preview: BulkPreview): void =>
      setShown({
        preview,
        place,
        changed: shown ? shown.changed || shown.preview.fingerprint !== preview.fingerprint : false,
      })
    previewing.mutate({ ...pages, ...at, ...place, release }, { onSuccess })
  }

  if (!time || !shown) {
    return (
      <TimeDialog
        title={title}
        subject={`Every page that is ready in ${'set' in pages ? quoted(pages.set) : 'the selection'}`}
        submitLabel="Preview"
        initial={time}
        outcome={
          suggestedName && <WholeChoice {...{ isWhole, name, suggestedName }} onWhole={setWhole} onName={setName} />
        }
        pending={previewing.isPending}
        error={previewing.error}
        onSubmit={(chosen) => show(chosen, {})}
        onClose={onClose}
      />
    )
  }
  return (
    <BulkPreviewDialog
      {...shown}
      title={title}
      time={time}
      release={release}
      loading={previewing.isPending}
      pending={schedule.isPending}
      error={previewing.error ?? schedule.error}
      onPlace={(place) => show(time, place)}
      onConfirm={(redate) =>
        schedule.mutate({ ...pages, ...time, release, redate, expectedFingerprint: shown.preview.fingerprint })
      }
      onBack={() => {
        schedule.reset()
        setShown(undefined)
      }}
      onClose={onClose}
    />
  )
}
