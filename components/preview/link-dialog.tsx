import { useState, type ReactNode } from 'react'
import { useCustomAction } from '@/components/data/use-action'
import { useReadNow } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { CopyField } from '@/components/ui/copy-field'
import { Dialog } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Input, Options, Select } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import { LIMITS } from '@/lib/platform/limits'
import { MINUTE_MS } from '@/lib/platform/time/wall-time'
import type { NewShareLink } from '@/lib/reading/preview/create-share-link'
import { sharedName, ShareLinkList, type ShareLinks } from './share-link-list'

const LIFETIMES = [
  { hours: 1, name: '1 hour' },
  { hours: 24, name: '1 day' },
  { hours: 7 * 24, name: '7 days' },
  { hours: 30 * 24, name: '30 days' },
]

interface LinkDialogProps {
  title: string
  description: string
  /** Why no link can be made. */
  obstacle: string | null | undefined
  create: (terms: { expiresAt: string; label: string }) => Promise<NewShareLink>
  links: ShareLinks
  /** Chooses what is shared, where there is a choice. */
  field?: ReactNode
  /** Stands under the fields. */
  notice?: ReactNode
  onClose: () => void
}

/** Makes, lists and revokes the share links of a document or a release. */
export function LinkDialog({ obstacle, links, field, notice, onClose, ...props }: LinkDialogProps): ReactNode {
  const readNow = useReadNow()
  const [hours, setHours] = useState(7 * 24)
  const [label, setLabel] = useState('')
  const create = useCustomAction(props.create, { inlineError: true, onSuccess: () => setLabel('') })
  const made = create.data

  function submit(): void {
    if (made || obstacle) return
    const expiresAt = new Date((Math.ceil(readNow() / MINUTE_MS) + hours * 60) * MINUTE_MS).toISOString()
    create.mutate({ expiresAt, label })
  }

  const footer = made ? (
    <>
      <Button key="again" variant="ghost" onClick={() => create.reset()}>
        Make another
      </Button>
      <Button onClick={onClose}>Done</Button>
    </>
  ) : (
    <Button type="submit" variant="primary" pending={create.isPending} unavailable={obstacle}>
      Create link
    </Button>
  )
  return (
    <Dialog
      title={props.title}
      description={props.description}
      size="md"
      footer={footer}
      onSubmit={submit}
      onClose={onClose}
    >
      {obstacle && <Notice>{obstacle}</Notice>}
      {made && (
        <div className="flex flex-col gap-2">
          <CopyField once label={`Link to ${sharedName(made)}`} value={made.url} />
          <p className="text-muted">
            Copy it now. It is shown only this once, and works until <Instant at={made.expiresAt} />.
          </p>
        </div>
      )}
      {!made && !obstacle && (
        <div
          className={cn(
            'grid grid-cols-[minmax(0,1fr)_8rem] gap-3',
            Boolean(field) && 'sm:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_8rem]',
          )}
        >
          <Field
            label="Who it is for"
            hint="Optional. They do not see this."
            className={field ? 'max-sm:col-span-2' : undefined}
          >
            <Input
              data-autofocus
              autoFocus
              dir="auto"
              maxLength={LIMITS.nameLength}
              value={label}
              onChange={(event) => setLabel(event.target.value)}
            />
          </Field>
          {field}
          <Field label="Expires after">
            <Select value={hours} onChange={(event) => setHours(Number(event.target.value))}>
              <Options of={LIFETIMES.map(({ hours, name }) => [hours, name])} />
            </Select>
          </Field>
        </div>
      )}
      {!made && !obstacle && notice}
      {create.error && <Notice tone="danger">{create.error.message}</Notice>}
      <ShareLinkList {...links} onRevoked={(id) => id === made?.id && create.reset()} />
    </Dialog>
  )
}
