import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Input, Options, Select } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import type { DeliverableView } from '@/lib/planning/list-deliverables'
import { mayPlan } from '@/lib/planning/may-plan'
import { LIMITS } from '@/lib/platform/limits'
import { DocumentPicker } from './document-picker'
import { dayLabel } from './period'

export const PUBLISHES_NOTHING = 'A deliverable is a plan. It publishes nothing.'

interface DeliverableFormProps {
  /** The deliverable to edit. Left out for a new one. */
  deliverable?: DeliverableView
  day: string
  onSaved?: () => void
  onClose: () => void
}

export function DeliverableForm({ deliverable, day, onSaved, onClose }: DeliverableFormProps): ReactNode {
  const desk = useDesk()
  const [start] = useState(deliverable ?? { title: '', day, owner: desk.viewer, document: null, collection: null })
  const [text, setText] = useState({
    title: start.title,
    day: start.day,
    ownerId: start.owner?.id ?? '',
    collection: start.collection ?? '',
  })
  const [document, setDocument] = useState(start.document)
  const members = useDeskQuery('listOwners', {}, { refetchInterval: false }).data ?? []
  // An owner who has since left the workspace stays a choice, so that saving does not take it from them unasked.
  const owners = start.owner && !members.some(({ id }) => id === start.owner?.id) ? [start.owner, ...members] : members

  const options = {
    inlineError: true,
    success: (saved: DeliverableView) => `Planned for ${dayLabel(saved.day)}`,
    onSuccess: onSaved ?? onClose,
  }
  const [create, update] = [useAction('createDeliverable', options), useAction('updateDeliverable', options)]
  const { isPending, error } = deliverable ? update : create

  function save(): void {
    const [ownerId, documentId, collection] = [text.ownerId || null, document?.id ?? null, text.collection || null]
    if (!deliverable) return create.mutate({ ...text, ownerId, documentId, collection })
    update.mutate({
      deliverableId: deliverable.id,
      title: ifChanged(text.title, start.title),
      day: ifChanged(text.day, start.day),
      ownerId: ifChanged(ownerId, start.owner?.id ?? null),
      documentId: ifChanged(documentId, start.document?.id ?? null),
      collection: ifChanged(collection, start.collection),
    })
  }

  const bind = (
    name: keyof typeof text,
  ): { value: string; onChange: (event: { target: { value: string } }) => void } => ({
    value: text[name],
    onChange: ({ target }) => setText({ ...text, [name]: target.value }),
  })
  const footer = (
    <>
      <Button onClick={onClose}>Go back</Button>
      <Button type="submit" variant="primary" pending={isPending}>
        Save
      </Button>
    </>
  )
  return (
    <Dialog
      title={deliverable ? 'Edit deliverable' : 'New deliverable'}
      description={PUBLISHES_NOTHING}
      footer={footer}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Title">
        <Input {...bind('title')} required maxLength={LIMITS.titleLength} dir="auto" data-autofocus />
      </Field>
      <div className="grid grid-cols-2 gap-4">
        <Field label="Day">
          <Input {...bind('day')} type="date" required />
        </Field>
        <Field label="Owner">
          <Select {...bind('ownerId')}>
            <option value="">Nobody</option>
            <Options of={owners.map(({ id, name }) => [id, name])} />
          </Select>
        </Field>
      </div>
      <Field label="Document" hint="Optional. With one, only those who may read it see this plan.">
        <DocumentPicker chosen={document} onChange={setDocument} />
      </Field>
      {!document && (
        <Field label="Seen by">
          <Select {...bind('collection')}>
            <option value="">Readers of any collection</option>
            <Options
              of={desk.collections
                .filter(({ path }) => mayPlan(desk, path))
                .map(({ path, name }) => [path, `Readers of ${name}`])}
            />
          </Select>
        </Field>
      )}
      {error && <Notice tone="danger">{error.message}</Notice>}
    </Dialog>
  )
}

/** A field that was not touched is not sent, so that it cannot undo what a colleague changed meanwhile. */
function ifChanged<Value>(value: Value, before: Value): Value | undefined {
  return value === before ? undefined : value
}
