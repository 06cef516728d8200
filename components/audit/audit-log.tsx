'use client'

import { Lock, ScrollText } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { PagedList } from '@/components/list/paged-list'
import { TimesIn } from '@/components/list/times-in'
import { useViewerZone } from '@/components/time/viewer-zone'
import { DownloadButton } from '@/components/ui/download-button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-layout'
import type { Preloaded } from '@/lib/api/desk'
import { AuditDays } from './audit-days'
import { AuditToolbar } from './audit-toolbar'
import { filterOf, FILTERS, inputOf, type Filters } from './filters'

interface AuditLogProps {
  first?: Preloaded<'browseAudit'>
  firstActors?: Preloaded<'listActors'>
}

export function AuditLog({ first, firstActors }: AuditLogProps): ReactNode {
  const { workspace } = useDesk()
  const zone = useViewerZone()
  const [filters, setFilters] = useQueryStates(FILTERS)
  const query = useDeskQuery('browseAudit', inputOf(filters, zone), { first })
  const actors = useDeskQuery('listActors', {}, { first: firstActors, refetchInterval: false })

  const given = Object.entries(filterOf(filters, zone)).filter(([, value]) => value !== undefined)
  const change = (changes: Partial<Filters>): void => void setFilters({ ...changes, cursor: null })
  const clear = given.length > 0 && (() => void setFilters(null))
  const title = query.data?.items.find(({ documentId }) => documentId === filters.document)?.documentTitle

  const exportButton = (
    <DownloadButton
      label="Export CSV"
      href={`/w/${workspace.slug}/audit/export?${new URLSearchParams([...given, ['timeZone', zone]])}`}
      unavailable={(query.data?.total === 0 || query.error?.code === 'VALIDATION') && 'There is nothing to export.'}
    />
  )

  return (
    <>
      <PageHeader title="Audit" actions={exportButton}>
        <TimesIn className="truncate" />
      </PageHeader>
      <AuditToolbar filters={filters} actors={actors.data ?? []} title={title} onChange={change} onClear={clear} />
      <PagedList
        query={query}
        noun="event"
        cursor={filters.cursor}
        onCursor={(cursor) => void setFilters({ cursor }, { scroll: true })}
        onClearFilters={clear}
        empty={
          <EmptyState icon={ScrollText} title="Nothing has happened yet">
            Every change will be listed here, with who made it and when.
          </EmptyState>
        }
      >
        {(rows) => (
          <AuditDays
            rows={rows}
            busy={query.isPlaceholderData}
            onDocument={filters.document ? undefined : (document) => change({ document })}
          />
        )}
      </PagedList>
    </>
  )
}

export function ClosedAudit(): ReactNode {
  return (
    <>
      <PageHeader title="Audit" />
      <EmptyState icon={Lock} title="The audit log is closed to you">
        Your role may not read it. Ask an admin for access.
      </EmptyState>
    </>
  )
}
