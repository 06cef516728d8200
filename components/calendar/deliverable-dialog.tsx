import Link from 'next/link'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Fact } from '@/components/deploy/fact'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Dialog } from '@/components/ui/dialog'
import type { DeliverableView } from '@/lib/planning/list-deliverables'
import { mayPlan } from '@/lib/planning/may-plan'
import { quoted } from '@/lib/platform/words'
import { DeliverableForm, PUBLISHES_NOTHING } from './deliverable-form'
import { dayLabel } from './period'

interface DeliverableDialogProps {
  deliverableId: string
  onClose: () => void
}

export function DeliverableDialog({ deliverableId, onClose }: DeliverableDialogProps): ReactNode {
  const desk = useDesk()
  const [step, setStep] = useState<'edit' | 'delete' | null>(null)
  const query = useDeskQuery('getDeliverable', { deliverableId }, { placeholderData: undefined })
  const remove = useAction('deleteDeliverable', {
    inlineError: true,
    success: 'Deliverable deleted',
    onSuccess: onClose,
  })
  const { data } = query
  const back = (): void => setStep(null)

  const unavailable =
    data && !mayPlan(desk, data.collection) && 'Only someone who may write these documents can change it.'
  const footer = data && (
    <>
      <Button unavailable={unavailable} onClick={() => setStep('delete')}>
        Delete
      </Button>
      <Button variant="primary" unavailable={unavailable} onClick={() => setStep('edit')}>
        Edit
      </Button>
    </>
  )
  return (
    <>
      <Dialog title={data?.title ?? 'Deliverable'} description={PUBLISHES_NOTHING} footer={footer} onClose={onClose}>
        <QueryState query={query} skeletonRows={2}>
          {(deliverable) => <Facts deliverable={deliverable} />}
        </QueryState>
      </Dialog>
      {data && step === 'edit' && (
        <DeliverableForm deliverable={data} day={data.day} onSaved={onClose} onClose={back} />
      )}
      {data && step === 'delete' && (
        <ConfirmDialog
          title="Delete this deliverable?"
          description={`${quoted(data.title)} will leave the calendar. No document or schedule changes.`}
          confirmLabel="Delete deliverable"
          destructive
          pending={remove.isPending}
          error={remove.error}
          onConfirm={() => remove.mutate({ deliverableId })}
          onClose={back}
        />
      )}
    </>
  )
}

function Facts({ deliverable: { day, owner, document, collection } }: { deliverable: DeliverableView }): ReactNode {
  const {
    workspace: { slug },
    collections,
  } = useDesk()
  const readers = collections.find(({ path }) => path === collection)?.name ?? collection ?? 'any collection'
  return (
    <dl className="grid grid-cols-2 gap-4 [&>:nth-child(n+3)]:col-span-2">
      <Fact name="Day">{dayLabel(day)}</Fact>
      <Fact name="Owner">{owner?.name ?? 'Nobody'}</Fact>
      {document && (
        <Fact name="Document">
          <Link href={`/w/${slug}/documents/${document.id}`} prefetch={false} dir="auto" className="link wrap-anywhere">
            {document.title}
          </Link>
        </Fact>
      )}
      <Fact name="Seen by">Readers of {readers}</Fact>
    </dl>
  )
}
