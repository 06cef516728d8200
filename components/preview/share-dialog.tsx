import { Share2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useReadNow } from '@/components/time/clock'
import { Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { CopyField } from '@/components/ui/copy-field'
import { Dialog } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Input, Options, Select } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { Collection } from '@/lib/identity/access/context'
import { LIMITS } from '@/lib/platform/limits'
import { MINUTE_MS } from '@/lib/platform/time/wall-time'
import { mayHandleLinks, whyNotShare } from '@/lib/reading/preview/may-share'
import { ShareLinkList } from './share-link-list'

const LIFETIMES = [
  { hours: 1, name: '1 hour' },
  { hours: 24, name: '1 day' },
  { hours: 7 * 24, name: '7 days' },
  { hours: 30 * 24, name: '30 days' },
]

interface ShareProps {
  document: DocumentView
  collection: Collection
  /** The version that a pending publication names. */
  scheduledVersionId?: string | null
  /** Whether the editor holds text that no version has yet. */
  unsaved: boolean
}

function ShareDialog({ onClose, ...props }: ShareProps & { onClose: () => void }): ReactNode {
  const { document, collection, unsaved } = props
  const obstacle = whyNotShare(useDesk(), collection)
  const readNow = useReadNow()
  const [versionId, setVersionId] = useState(document.versionId)
  const [hours, setHours] = useState(7 * 24)
  const [label, setLabel] = useState('')
  const versions = useVersionChoices(props)
  const create = useAction('createShareLink', { inlineError: true, onSuccess: () => setLabel('') })
  const made = create.data

  function submit(): void {
    if (made || obstacle) return
    const expiresAt = new Date((Math.ceil(readNow() / MINUTE_MS) + hours * 60) * MINUTE_MS).toISOString()
    create.mutate({ documentId: document.id, versionId, expiresAt, label })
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
      title="Share a version"
      description="Whoever has the link can read that version without signing in. They see no later edit, and not when it goes out."
      size="md"
      footer={footer}
      onSubmit={submit}
      onClose={onClose}
    >
      {obstacle && <Notice>{obstacle}</Notice>}
      {made && (
        <div className="flex flex-col gap-2">
          <CopyField once label={`Link to version ${made.versionNumber}`} value={made.url} />
          <p className="text-muted">
            Copy it now. It is shown only this once, and works until <Instant at={made.expiresAt} />.
          </p>
        </div>
      )}
      {!made && !obstacle && (
        <div className="grid grid-cols-[minmax(0,1fr)_8rem] gap-3 sm:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_8rem]">
          <Field label="Who it is for" hint="Optional. They do not see this." className="max-sm:col-span-2">
            <Input
              data-autofocus
              autoFocus
              dir="auto"
              maxLength={LIMITS.nameLength}
              value={label}
              onChange={(event) => setLabel(event.target.value)}
            />
          </Field>
          <Field label="Version">
            <Select value={versionId} onChange={(event) => setVersionId(event.target.value)}>
              <Options of={versions.map(({ id, name }) => [id, name])} />
            </Select>
          </Field>
          <Field label="Expires after">
            <Select value={hours} onChange={(event) => setHours(Number(event.target.value))}>
              <Options of={LIFETIMES.map(({ hours, name }) => [hours, name])} />
            </Select>
          </Field>
        </div>
      )}
      {!made && !obstacle && unsaved && (
        <Notice tone="warning">Your unsaved changes are in no version yet. Save first to share them.</Notice>
      )}
      {create.error && <Notice tone="danger">{create.error.message}</Notice>}
      <ShareLinkList documentId={document.id} onRevoked={(id) => id === made?.id && create.reset()} />
    </Dialog>
  )
}

/** The versions that can be shared, newest first. The current one is listed even before the history has loaded. */
function useVersionChoices({ document, scheduledVersionId }: ShareProps): { id: string; name: string }[] {
  const history = useDeskQuery(
    'listVersions',
    { documentId: document.id, limit: LIMITS.listItems },
    { refetchInterval: false },
  )
  const older = history.data?.items.filter(({ id }) => id !== document.versionId) ?? []
  const roles = { current: document.versionId, scheduled: scheduledVersionId, live: document.liveVersionId }
  return [{ id: document.versionId, number: document.versionNumber }, ...older].map(({ id, number }) => {
    const held = Object.entries(roles).flatMap(([role, holder]) => (holder === id ? role : []))
    return { id, name: `Version ${number}${held.length > 0 ? ` (${held.join(', ')})` : ''}` }
  })
}

export function ShareButton(props: ShareProps): ReactNode {
  const desk = useDesk()
  const [open, setOpen] = useState(false)
  if (!mayHandleLinks(desk, props.collection)) return null
  return (
    <>
      <Button variant="ghost" size="icon" aria-label="Share" onClick={() => setOpen(true)}>
        <Share2 />
      </Button>
      {open && <ShareDialog {...props} onClose={() => setOpen(false)} />}
    </>
  )
}
