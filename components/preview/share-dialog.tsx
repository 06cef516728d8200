import { Share2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useRunAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import { Options, Select } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { Collection } from '@/lib/identity/access/context'
import { LIMITS } from '@/lib/platform/limits'
import { mayHandleLinks, whyNotShare } from '@/lib/reading/preview/may-share'
import { LinkDialog } from './link-dialog'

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
  const documentId = document.id
  const run = useRunAction()
  const [versionId, setVersionId] = useState(document.versionId)
  const versions = useVersionChoices(props)
  const query = useDeskQuery('listShareLinks', { documentId })
  return (
    <LinkDialog
      title="Share a version"
      description="Whoever has the link can read that version without signing in. They see no later edit, and not when it goes out."
      obstacle={whyNotShare(useDesk(), collection)}
      create={(terms) => run('createShareLink', { documentId, versionId, ...terms })}
      links={{ noun: 'document', query, revoke: (linkId) => run('revokeShareLink', { documentId, linkId }) }}
      field={
        <Field label="Version">
          <Select value={versionId} onChange={(event) => setVersionId(event.target.value)}>
            <Options of={versions.map(({ id, name }) => [id, name])} />
          </Select>
        </Field>
      }
      notice={
        unsaved && <Notice tone="warning">Your unsaved changes are in no version yet. Save first to share them.</Notice>
      }
      onClose={onClose}
    />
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
