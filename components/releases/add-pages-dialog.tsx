import { Check } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { editorAddress } from '@/components/editor/stop-address'
import { useDebounced } from '@/components/list/filters'
import { Button, ButtonLink } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { SearchInput } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import { StateBadge } from '@/components/ui/state-badge'
import type { DocumentSummary } from '@/lib/content/documents/document-view'
import { may } from '@/lib/identity/access/permissions'
import { LIMITS } from '@/lib/platform/limits'
import { plural } from '@/lib/platform/words'
import type { Action } from './action-choice'
import type { ReleaseDialogProps } from './release-action-dialog'
import { editWarning } from './wording'

const PAGES_SHOWN = 20

const LABELS = {
  publish: { offered: 'Add draft', added: 'Added' },
  unpublish: { offered: 'Add takedown', added: 'Takedown added' },
}

/** Finds pages, and adds each one's draft or takedown with one press, or opens it to be edited in the release. */
export function AddPagesDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const [search, setSearch] = useState('')
  const query = useDeskQuery(
    'listDocuments',
    { q: useDebounced(search).trim() || undefined, limit: PAGES_SHOWN },
    { refetchInterval: false },
  )
  const mayAdd = release.actions.edit !== undefined && !release.actions.edit.unavailable
  // It stays, although the first page to be added makes it untrue, so that the list does not jump.
  const [warning] = useState(editWarning(release))
  return (
    <Dialog
      title={mayAdd ? 'Add pages' : 'Write in this release'}
      description={`${mayAdd ? 'Add a page’s draft or its takedown, or edit' : 'Edit'} a page in this release. Readers see none of it until the release goes out.`}
      size="md"
      onClose={onClose}
      footer={
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      }
    >
      {warning && <Notice tone="warning">{warning}</Notice>}
      <SearchInput
        data-autofocus
        aria-label="Search documents"
        placeholder="Search titles and paths"
        maxLength={LIMITS.searchLength}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <div className="h-80 overflow-y-auto rounded-lg border">
        <QueryState query={query} skeletonRows={5}>
          {({ items, total }) => (
            <>
              <ul aria-label="Documents" aria-busy={query.isPlaceholderData} className="aria-busy:opacity-60">
                {items.map((document) => (
                  <Candidate key={document.id} document={document} releaseId={release.id} mayAdd={mayAdd} />
                ))}
              </ul>
              <p role="status" className="px-3 py-2.5 text-xs text-faint empty:p-0">
                {total === 0 && (search ? 'Nothing matches.' : 'There are no documents yet.')}
                {total > items.length &&
                  `${plural(total - items.length, 'more document')}. Type to find one, or add many at once from Documents.`}
              </p>
            </>
          )}
        </QueryState>
      </div>
    </Dialog>
  )
}

interface CandidateProps {
  document: DocumentSummary
  releaseId: string
  mayAdd: boolean
}

function Candidate({ document, releaseId, mayAdd }: CandidateProps): ReactNode {
  const desk = useDesk()
  const { id, title, path, status, liveVersionId, schedule, releases } = document
  const add = useAction('addReleaseItems', { inlineError: true })
  const refusal = add.error?.message ?? add.data?.reasons[0]?.reason
  const added = releases.find((each) => each.id === releaseId)?.action
  const offers: Record<Action, boolean> = {
    publish: status !== 'published',
    unpublish: liveVersionId !== null || schedule !== null || releases.length > 0,
  }
  const actions = (['publish', 'unpublish'] as const).filter((action) =>
    added ? action === added : mayAdd && offers[action],
  )

  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1.5 border-b px-3 py-2">
      <div className="min-w-0 grow basis-56">
        <div className="flex items-center gap-2">
          <bdi className="truncate font-medium">{title}</bdi>
          <StateBadge state={status} />
        </div>
        <bdi className="block truncate text-left text-xs text-faint">
          {document.collection}/{path}
        </bdi>
      </div>
      <div className="flex flex-wrap gap-1.5">
        {actions.map((action) => (
          <Button
            key={action}
            size="sm"
            aria-label={`${LABELS[action][added ? 'added' : 'offered']}: ${title}`}
            pending={add.isPending && add.variables.action === action}
            unavailable={added && 'It is in this release.'}
            onClick={() => add.mutate({ releaseId, ids: [id], action })}
          >
            {added && <Check className="text-success" />}
            {LABELS[action][added ? 'added' : 'offered']}
          </Button>
        ))}
        {added !== 'unpublish' && may(desk, 'update', { path: document.collection }) && (
          <ButtonLink
            size="sm"
            aria-label={`Edit in this release: ${title}`}
            href={editorAddress(desk.workspace.slug, id, { release: releaseId })}
          >
            Edit
          </ButtonLink>
        )}
      </div>
      {refusal && (
        <p role="alert" className="basis-full text-xs text-danger">
          {refusal}
        </p>
      )}
    </li>
  )
}
