import { useMemo, useState, type ReactNode } from 'react'
import { v7 as uuid } from 'uuid'
import { ActionDialog } from '@/components/data/action-dialog'
import { ContentDiff } from '@/components/diff/content-diff'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import { useWaitsFor } from '@/components/schedule/waits-for'
import { awaitingApproval, ONCE_APPROVED } from '@/components/schedule/wording'
import { EnteredInstant } from '@/components/time/instant'
import { Now } from '@/components/time/now'
import { Notice } from '@/components/ui/notice'
import type { Content } from '@/lib/content/documents/content'
import type { VersionView } from '@/lib/content/documents/versions'
import { omissionsIn } from '@/lib/content/markdown/render-markdown'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { quoted } from '@/lib/platform/words'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { NeedsFixNotice } from './needs-fix-notice'
import { useEditorText } from './use-editor-text'

interface CorrectionDialogProps {
  documentId: string
  live: VersionView
  schedule: ScheduleView | null
  timeline: TimelineStop[]
  onDone: (sent: Content) => void
  onClose: () => void
}

/** Shows a correction word by word, and publishes exactly that. */
export function CorrectionDialog({
  documentId,
  live,
  schedule,
  timeline,
  onDone,
  onClose,
}: CorrectionDialogProps): ReactNode {
  const writing = useEditorText()
  const waits = useWaitsFor(writing.collection)
  // Fixed when the dialog opens, so that a version which goes live meanwhile causes a refusal and is not overwritten.
  const [{ before, content }] = useState({ before: live, content: writing.content })
  const [idempotencyKey] = useState(() => uuid())
  const asks = waits === 'approval'
  const { locales, byline, leadImage } = content
  const omissions = useMemo(() => omissionsIn(locales), [locales])
  return (
    <ActionDialog
      title="Publish this correction?"
      description={
        <>
          <bdi>{quoted(before.title)}</bdi> will change on the site {asks ? ONCE_APPROVED : <Now />}.
        </>
      }
      size="lg"
      confirmLabel={asks ? 'Request approval' : 'Publish correction'}
      action="correctLive"
      input={{ documentId, expectedLiveVersionId: before.id, locales, byline, leadImage, idempotencyKey }}
      success={asks ? awaitingApproval() : waits ? 'It goes live once the site is built' : 'The live page is corrected'}
      onSuccess={() => onDone(content)}
      onClose={onClose}
    >
      {schedule && (
        <Notice tone="warning">
          An update is scheduled for <EnteredInstant at={schedule.publishAt} timeZone={schedule.timeZone} />. It does
          not have this fix, and will need re-confirmation.
        </Notice>
      )}
      <NeedsFixNotice timeline={timeline} />
      <OmissionsNotice omissions={omissions} />
      <ContentDiff before={before} after={content} caption={`From version ${before.number}, which is live`} />
    </ActionDialog>
  )
}
