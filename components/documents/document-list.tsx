'use client'

import { CalendarClock, Layers } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { UnsavedNotice } from '@/components/editor/unsaved-notice'
import { useDebounced } from '@/components/list/filters'
import { KeyHints } from '@/components/list/key-hints'
import { PagedList } from '@/components/list/paged-list'
import { SelectionBar } from '@/components/list/selection'
import { useListKeys } from '@/components/list/use-list-keys'
import { useSelection } from '@/components/list/use-selection'
import { AddToReleaseDialog } from '@/components/releases/add-to-release-dialog'
import { ReleaseIcon } from '@/components/releases/release-badge'
import { AddSamples } from '@/components/samples/add-samples'
import { SamplesNotice } from '@/components/samples/samples-notice'
import { Button } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-layout'
import type { Preloaded } from '@/lib/api/desk'
import type { DocumentSummary } from '@/lib/content/documents/document-view'
import { may, mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { plural } from '@/lib/platform/words'
import { AssignSetDialog } from './assign-set-dialog'
import { BulkScheduleDialog } from './bulk-schedule-dialog'
import { DocumentTable } from './document-table'
import { DocumentToolbar } from './document-toolbar'
import { FILTERS, inputOf } from './filters'
import { NewDocument } from './new-document'
import { NoDocuments } from './no-documents'

/** So many characters of a title leave room in a release's name for the count after it. */
const TITLE_IN_NAME = 40

interface DocumentListProps {
  first?: Preloaded<'listDocuments'>
  firstSamples?: Preloaded<'getSamples'>
}

export function DocumentList({ first, firstSamples }: DocumentListProps): ReactNode {
  const desk = useDesk()
  const [filters, setFilters] = useQueryStates(FILTERS)
  const { collection, set } = filters
  const query = useDeskQuery('listDocuments', inputOf({ ...filters, q: useDebounced(filters.q) }), { first })
  const selection = useSelection(query.data?.items.map(({ id }) => id) ?? [])
  const [dialog, setDialog] = useState<'set' | 'selection' | 'assign' | 'releaseSet' | 'releaseSelection' | null>(null)
  useListKeys(selection.clear)

  const mayEdit = desk.collections.some((each) => may(desk, 'update', each))
  const cannotSchedule =
    !mayPublishAnywhere(desk) && 'Only someone who may publish can schedule. Ask an admin for access.'
  const cannotRelease = cannotSchedule && 'Only someone who may publish can add to a release. Ask an admin for access.'
  const known = desk.collections.find(({ path }) => path === collection)
  const place = set || known?.name
  const filtered = Boolean(filters.q || filters.status || set || (collection && !known))
  const ids = [...selection.ids]
  const close = (): void => setDialog(null)

  return (
    <>
      <PageHeader
        title={place ?? 'Documents'}
        parent={place ? { label: 'Documents', href: `/w/${desk.workspace.slug}/documents` } : undefined}
        actions={
          <>
            {Boolean(query.data?.total) && (mayEdit || !cannotSchedule) && <KeyHints />}
            {set && (
              <>
                <Button unavailable={cannotRelease} onClick={() => setDialog('releaseSet')}>
                  <ReleaseIcon />
                  Add set to release
                </Button>
                <Button unavailable={cannotSchedule} onClick={() => setDialog('set')}>
                  <CalendarClock />
                  Schedule Set Publish
                </Button>
              </>
            )}
            <NewDocument collection={collection} set={set} label="New document" />
          </>
        }
      />
      <SamplesNotice first={firstSamples} />
      <UnsavedNotice className="mx-4 mt-3 py-2 md:mx-6" />
      <DocumentToolbar filters={filters} onChange={(change) => void setFilters({ ...change, cursor: null })} />
      <SelectionBar count={ids.length} onClear={selection.clear}>
        <Button unavailable={cannotSchedule} onClick={() => setDialog('selection')}>
          <CalendarClock />
          Schedule
        </Button>
        <Button unavailable={cannotRelease} onClick={() => setDialog('releaseSelection')}>
          <ReleaseIcon />
          Add to release
        </Button>
        <Button unavailable={!mayEdit && 'You may not edit documents.'} onClick={() => setDialog('assign')}>
          <Layers />
          Add to set
        </Button>
      </SelectionBar>
      <PagedList
        query={query}
        noun="document"
        cursor={filters.cursor}
        onCursor={(cursor) => void setFilters({ cursor }, { scroll: true })}
        onClearFilters={filtered && (() => void setFilters(null))}
        empty={<NoDocuments collection={collection}>{!collection && <AddSamples />}</NoDocuments>}
      >
        {(documents) => (
          <DocumentTable
            documents={documents}
            busy={query.isPlaceholderData}
            selection={mayEdit || !cannotSchedule ? selection : null}
          />
        )}
      </PagedList>
      {ids.length > 0 && <div className="h-28 shrink-0 md:hidden" />}

      {dialog === 'set' && set && <BulkScheduleDialog pages={{ set }} suggestedName={set} onClose={close} />}
      {dialog === 'selection' && (
        <BulkScheduleDialog
          pages={{ ids }}
          suggestedName={nameFor(selection.ids, query.data?.items)}
          onScheduled={selection.clear}
          onClose={close}
        />
      )}
      {dialog === 'releaseSet' && set && <AddToReleaseDialog selection={{ set }} onClose={close} />}
      {dialog === 'releaseSelection' && (
        <AddToReleaseDialog selection={{ ids }} onAdded={selection.clear} onClose={close} />
      )}
      {dialog === 'assign' && <AssignSetDialog ids={ids} onAssigned={selection.clear} onClose={close} />}
    </>
  )
}

/**
 * A name for the release of a selection. Whoever edits any of its pages sees that, so it has a title only if they are known
 * to share one collection. One page needs no release.
 */
function nameFor(ids: ReadonlySet<string>, shown: DocumentSummary[] = []): string | undefined {
  if (ids.size < 2) return undefined
  const first = shown.find(({ id }) => ids.has(id))
  const alike = shown.filter(({ id, collection }) => ids.has(id) && collection === first?.collection)
  if (!first || alike.length < ids.size) return plural(ids.size, 'page')
  return `${Array.from(first.title).slice(0, TITLE_IN_NAME).join('').trim()} and ${(ids.size - 1).toLocaleString('en')} more`
}
