import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useDebounced } from '@/components/list/filters'
import { Combobox } from '@/components/ui/combobox'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Field } from '@/components/ui/field'
import { Input, Options, Select } from '@/components/ui/input'
import type { DeliverableView } from '@/lib/planning/list-deliverables'
import { mayPlan } from '@/lib/planning/may-plan'
import { LIMITS } from '@/lib/platform/limits'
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
  return (
    <ConfirmDialog
      title={deliverable ? 'Edit deliverable' : 'New deliverable'}
      description={PUBLISHES_NOTHING}
      confirmLabel="Save"
      pending={isPending}
      error={error}
      onConfirm={save}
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
    </ConfirmDialog>
  )
}

/** A field that was not touched is not sent, so that it cannot undo what a colleague changed meanwhile. */
function ifChanged<Value>(value: Value, before: Value): Value | undefined {
  return value === before ? undefined : value
}

const SHOWN = 20
const NONE = { value: 'none', label: 'No document' }

type Chosen = DeliverableView['document']

/** Chooses a deliverable's document. It searches on the server, and starts with those edited last. */
function DocumentPicker({
  chosen,
  onChange,
  ...rest
}: {
  chosen: Chosen
  onChange: (chosen: Chosen) => void
}): ReactNode {
  const desk = useDesk()
  const [search, setSearch] = useState('')
  const q = useDebounced(search) || undefined
  const { data } = useDeskQuery('listDocuments', { q, limit: SHOWN }, { refetchInterval: false })
  const documents = data?.items.filter(({ collection }) => mayPlan(desk, collection)) ?? []
  const options = documents.map(({ id, title, collection }) => ({ value: id, label: title, detail: collection }))
  return (
    <Combobox
      {...rest}
      value={chosen?.id ?? NONE.value}
      options={search ? options : [NONE, ...options]}
      searchLabel="Search titles and paths"
      onSearch={setSearch}
      onChange={(id) => onChange(documents.find((each) => each.id === id) ?? null)}
    >
      <bdi>{chosen?.title ?? NONE.label}</bdi>
    </Combobox>
  )
}
