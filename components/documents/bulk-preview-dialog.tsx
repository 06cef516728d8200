import { useState, type ReactNode } from 'react'
import { Outcome, OutcomeList } from '@/components/list/outcome'
import { OmissionsNotice } from '@/components/schedule/omissions-notice'
import type { ChosenTime } from '@/components/schedule/time-dialog'
import { describeForecast, ONCE_APPROVED, sentenceOf, whenOf } from '@/components/schedule/wording'
import { Button } from '@/components/ui/button'
import { Checkbox } from '@/components/ui/checkbox'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { Pager } from '@/components/ui/pager'
import { Tabs } from '@/components/ui/tabs'
import { plural, quoted } from '@/lib/platform/words'
import type { BulkPreview } from '@/lib/publishing/schedules/preview-many'

export interface PreviewPosition {
  outcome?: 'scheduled' | 'skipped'
  cursor?: string
}

interface BulkPreviewDialogProps {
  title: string
  time: ChosenTime
  /** The name of the release that the pages become, if they do. */
  release?: string
  preview: BulkPreview
  place: PreviewPosition
  /** Whether a document was edited, added or removed since the first preview. */
  changed: boolean
  loading: boolean
  pending: boolean
  error: { message: string } | null
  onPlace: (place: PreviewPosition) => void
  onConfirm: (redate: boolean) => void
  onBack: () => void
  onClose: () => void
}

export function BulkPreviewDialog(props: BulkPreviewDialogProps): ReactNode {
  const {
    title,
    time,
    release,
    preview,
    place,
    changed,
    loading,
    pending,
    error,
    onPlace,
    onConfirm,
    onBack,
    onClose,
  } = props
  const [redate, setRedate] = useState(false)
  const { scheduled, skipped, needsApproval, returning } = preview
  const ready = { publications: scheduled - needsApproval, removals: 0 }
  const change = describeForecast({ ready, waiting: { publications: needsApproval, removals: 0 } }, ONCE_APPROVED)
  const sentence =
    scheduled === 0
      ? 'None of these pages can be scheduled. Each says why.'
      : sentenceOf(change, whenOf(time, change)) +
        (release
          ? ` ${scheduled === 1 ? 'It becomes' : 'They become'} the release ${quoted(release)}, which goes out whole or not at all.`
          : '') +
        (skipped > 0 ? ` ${skipped.toLocaleString('en')} will be skipped${release ? ', and left out of it' : ''}.` : '')
  const tabs = [
    { value: 'all', label: 'All', count: scheduled + skipped },
    { value: 'scheduled', label: 'Included', count: scheduled },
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
        {returning > 0 && !time.backdate && (
          <Checkbox checked={redate} onChange={(event) => setRedate(event.target.checked)}>
            Give the new date to {plural(returning, 'page that has', 'pages that have')} an earlier one
          </Checkbox>
        )}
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
        {time.backdate && needsApproval === 0 ? 'Back-date and publish' : 'Schedule'} {plural(scheduled, 'page')}
      </Button>
    </>
  )

  return (
    <Dialog
      title={title}
      description={sentence}
      size="lg"
      onSubmit={() => onConfirm(redate)}
      onClose={onClose}
      footer={footer}
    >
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
              {preview.items.map(({ documentId, title, path, reason, needsApproval, returns, omissions }) => (
                <Outcome
                  key={documentId}
                  title={title ?? 'Unknown document'}
                  skipped={reason}
                  detail={needsApproval ? 'Needs a second approver' : <bdi className="line-clamp-1">{path}</bdi>}
                >
                  {returns && !redate && !time.backdate && <p className="text-xs text-muted">Keeps its earlier date</p>}
                  <OmissionsNotice omissions={omissions} className="mt-2" />
                </Outcome>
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
