'use client'

import type { ReactNode } from 'react'
import { Outcome, OutcomeList } from '@/components/list/outcome'
import type { ChosenTime } from '@/components/schedule/time-dialog'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { Pager } from '@/components/ui/pager'
import { Tabs } from '@/components/ui/tabs'
import { plural } from '@/lib/core/words'
import type { BulkPreview } from '@/lib/scheduling/preview-many'
import { formatWeekday, formatWithZone } from '@/lib/time/format'

export interface PreviewPlace {
  outcome?: 'scheduled' | 'skipped'
  cursor?: string
}

interface BulkPreviewDialogProps {
  title: string
  time: ChosenTime
  preview: BulkPreview
  place: PreviewPlace
  /** Whether a page was edited, or joined or left, since the first look. */
  changed: boolean
  loading: boolean
  pending: boolean
  error: { message: string } | null
  onPlace: (place: PreviewPlace) => void
  onConfirm: () => void
  onBack: () => void
  onClose: () => void
}

export function BulkPreviewDialog(props: BulkPreviewDialogProps): ReactNode {
  const { title, time, preview, place, changed, loading, pending, error, onPlace, onConfirm, onBack, onClose } = props
  const { scheduled, skipped, publishAt } = preview
  const when = `${formatWeekday(publishAt, time.timeZone)}, ${formatWithZone(publishAt, time.timeZone)}`
  const sentence =
    scheduled === 0
      ? 'None of these pages can be scheduled. Each says why.'
      : `${plural(scheduled, 'page')} will go live ${time.backdate ? 'now, dated' : 'on'} ${when}.` +
        (skipped > 0 ? ` ${skipped.toLocaleString('en')} will be skipped.` : '')
  const tabs = [
    { value: 'all', label: 'All', count: scheduled + skipped },
    { value: 'scheduled', label: 'Going live', count: scheduled },
    { value: 'skipped', label: 'Skipped', count: skipped },
  ] as const

  const footer = (
    <>
      <div className="flex basis-full flex-col gap-2 empty:hidden">
        {preview.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
        {error ? (
          <Notice tone="danger">{error.message}</Notice>
        ) : (
          changed && <Notice tone="warning">Some of these pages have just changed. This preview is up to date.</Notice>
        )}
      </div>
      <Button onClick={onBack}>Change the time</Button>
      <Button
        type="submit"
        variant="primary"
        pending={pending}
        unavailable={scheduled === 0 ? 'No page is ready.' : loading && 'The preview is loading.'}
      >
        {time.backdate ? 'Back-date and publish' : 'Schedule'} {plural(scheduled, 'page')}
      </Button>
    </>
  )

  return (
    <Dialog title={title} description={sentence} size="lg" onSubmit={onConfirm} onClose={onClose} footer={footer}>
      <Tabs
        label="Outcome"
        tabs={tabs}
        value={place.outcome ?? 'all'}
        onChange={(tab) => onPlace(tab === 'all' ? {} : { outcome: tab })}
      >
        <div key={place.cursor} className="mt-3 min-h-0 overflow-y-auto">
          {preview.items.length === 0 ? (
            <p className="py-6 text-center text-muted">None.</p>
          ) : (
            <OutcomeList label="Pages in the preview" busy={loading}>
              {preview.items.map(({ documentId, title, path, reason, needsApproval }) => (
                <Outcome
                  key={documentId}
                  title={title ?? 'Unknown document'}
                  skipped={reason}
                  detail={needsApproval ? 'Needs a second approver' : <bdi className="line-clamp-1">{path}</bdi>}
                />
              ))}
            </OutcomeList>
          )}
        </div>
        {(place.cursor || preview.nextCursor) && (
          <div className="-mb-4 *:px-0!">
            <Pager
              page={preview}
              noun="page"
              cursor={place.cursor}
              onCursor={(cursor) => onPlace({ ...place, cursor: cursor ?? undefined })}
            />
          </div>
        )}
      </Tabs>
    </Dialog>
  )
}
