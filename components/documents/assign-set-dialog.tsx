import { useId, useState, type ReactNode } from 'react'
import { useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import { LIMITS } from '@/lib/platform/limits'
import { plural, quoted } from '@/lib/platform/words'
import { useSets } from './use-sets'

interface AssignSetDialogProps {
  ids: string[]
  onAssigned: () => void
  onClose: () => void
}

export function AssignSetDialog({ ids, onAssigned, onClose }: AssignSetDialogProps): ReactNode {
  const sets = useSets()
  const listId = useId()
  const [typed, setTyped] = useState('')
  const name = typed.trim()
  const assign = useAction('assignSet', {
    inlineError: true,
    success: ({ changed }, { set }) =>
      `${plural(changed, 'document')} ${set === null ? 'no longer in a set' : `added to ${quoted(set)}`}`,
    onSuccess() {
      onAssigned()
      onClose()
    },
  })
  const removing = assign.variables?.set === null

  const footer = (
    <>
      <Button
        variant="ghost"
        className="mr-auto"
        pending={assign.isPending && removing}
        onClick={() => assign.mutate({ ids, set: null })}
      >
        Remove from any set
      </Button>
      <Button onClick={onClose}>Go back</Button>
      <Button
        type="submit"
        variant="primary"
        pending={assign.isPending && !removing}
        unavailable={!name && 'Name a set first.'}
      >
        Add to set
      </Button>
    </>
  )
  return (
    <Dialog
      title={`Add ${plural(ids.length, 'document')} to a set`}
      description="A set, such as a manual or a campaign, can be scheduled to go live together. A document is in one set at most."
      onSubmit={() => assign.mutate({ ids, set: name })}
      onClose={onClose}
      footer={footer}
    >
      <Field
        label="Set"
        hint={sets.some((set) => set.name === name) ? 'This set exists.' : 'A new name makes a new set.'}
      >
        <Input
          data-autofocus
          dir="auto"
          list={listId}
          maxLength={LIMITS.nameLength}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </Field>
      <datalist id={listId}>
        {sets.map((set) => (
          <option key={set.id} value={set.name} />
        ))}
      </datalist>
      {assign.error && <Notice tone="danger">{assign.error.message}</Notice>}
    </Dialog>
  )
}
