'use client'

import { Rocket } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { SelectFilter } from '@/components/list/filters'
import { PagedList } from '@/components/list/paged-list'
import { TimesIn } from '@/components/list/times-in'
import { useListKeys } from '@/components/list/use-list-keys'
import { ReleaseIcon } from '@/components/releases/release-badge'
import { Instant } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import { EmptyState } from '@/components/ui/empty-state'
import { Toolbar } from '@/components/ui/page-layout'
import { StateBadge, STATES } from '@/components/ui/state-badge'
import { Cell, HeadCell, Row, RowLink, Table } from '@/components/ui/table'
import type { Preloaded } from '@/lib/api/desk'
import { plural } from '@/lib/platform/words'
import type { DeploymentView } from '@/lib/publishing/deployments/deployments'
import { Commit } from './build-steps'
import { DeploymentDialog } from './deployment-dialog'
import { deploymentState } from './deployment-state'
import { FILTERS, historyInput, STATUS_FILTERS } from './filters'
import { lateness } from './lateness'

const HEAD = (
  <>
    <HeadCell className="w-28 max-sm:hidden">Change</HeadCell>
    <HeadCell className="max-sm:pl-4">Pages</HeadCell>
    <HeadCell className="w-40 max-xl:hidden">Initiator</HeadCell>
    <HeadCell className="w-47 max-2xl:hidden">Planned</HeadCell>
    <HeadCell className="w-50 max-lg:hidden">Went live</HeadCell>
    <HeadCell className="w-26 md:w-40">Status</HeadCell>
  </>
)

export function History({ first }: { first?: Preloaded<'listDeployments'> }): ReactNode {
  const [filters, setFilters] = useQueryStates(FILTERS)
  const query = useDeskQuery('listDeployments', historyInput(filters), { first })
  const open = (deployment: string | null): void => void setFilters({ deployment })
  useListKeys()

  return (
    <section aria-labelledby="history" className="flex grow flex-col">
      <Toolbar className="gap-x-3 pt-0">
        <h2 id="history" className="text-base font-semibold">
          History
        </h2>
        <TimesIn className="max-lg:hidden" />
        <span className="grow" />
        <SelectFilter
          label="Status"
          any="Any status"
          value={filters.status}
          choices={STATUS_FILTERS.map((value) => ({ value, label: STATES[value].label }))}
          onChange={(status) => void setFilters({ status, cursor: null })}
        />
      </Toolbar>
      <PagedList
        query={query}
        noun="deployment"
        cursor={filters.cursor}
        onCursor={(cursor) => void setFilters({ cursor })}
        onClearFilters={filters.status !== null && (() => void setFilters({ status: null, cursor: null }))}
        empty={
          <EmptyState icon={Rocket} title="Nothing has gone live yet">
            Every change to the live site will be listed here, with when it was planned and when it happened.
          </EmptyState>
        }
      >
        {(deployments) => (
          <Table label="History" head={HEAD} busy={query.isPlaceholderData}>
            {deployments.map((deployment) => (
              <HistoryRow key={deployment.id} deployment={deployment} onOpen={() => open(deployment.id)} />
            ))}
          </Table>
        )}
      </PagedList>
      {filters.deployment && (
        <DeploymentDialog deploymentId={filters.deployment} onOpen={open} onClose={() => open(null)} />
      )}
    </section>
  )
}

function HistoryRow({ deployment, onOpen }: { deployment: DeploymentView; onOpen: () => void }): ReactNode {
  const { id, badge, titles, pageCount, initiator, plannedAt, liveAt, error, note, commit } = deployment
  const late = lateness(deployment)
  const { release, removals, removedTitles } = deployment
  const isMixed = removals > 0 && removals < pageCount
  const more = pageCount - (isMixed ? removals : 0) - titles.length
  return (
    <Row>
      <Cell className="max-sm:hidden">
        <Badge tone={badge === 'Removal' ? 'warning' : 'neutral'}>{badge}</Badge>
      </Cell>
      <Cell className="max-sm:pl-4">
        <div className="flex gap-1">
          {deployment.revertsId && <span className="shrink-0 text-muted">Undo:</span>}
          <RowLink
            data-row-title
            href={`?deployment=${id}`}
            dir="ltr"
            aria-haspopup="dialog"
            onNavigate={(event) => {
              event.preventDefault()
              onOpen()
            }}
          >
            {release ? <bdi>{release.name}</bdi> : titles.length === 0 ? plural(pageCount, 'page') : listed(titles)}
          </RowLink>
          {release && (
            <Badge icon={ReleaseIcon} className="ml-1 shrink-0 max-sm:hidden">
              Release
            </Badge>
          )}
          {!release && titles.length > 0 && more > 0 && (
            <span className="shrink-0 text-muted">and {more.toLocaleString('en')} more</span>
          )}
          {commit && (
            <span className="ml-auto pl-2 text-faint max-sm:hidden">
              <Commit commit={commit} />
            </span>
          )}
        </div>
        {release && (
          <p className="truncate text-xs text-muted">
            {titles.length === 0 ? plural(pageCount, 'page') : listed(titles)}
            {titles.length > 0 && more > 0 && ` and ${more.toLocaleString('en')} more`}
          </p>
        )}
        {isMixed && (
          <p className="truncate text-xs text-muted">
            {liveAt ? 'Removed' : 'To remove'}: {listed(removedTitles)}
            {removals > removedTitles.length && ` and ${(removals - removedTitles.length).toLocaleString('en')} more`}
          </p>
        )}
        {error && <p className="truncate text-xs text-danger">{error}</p>}
        {note && !error && <p className="truncate text-xs text-muted">{note}</p>}
        <p className="text-xs text-faint xl:hidden">
          <span className="sm:hidden">{badge} · </span>
          {initiator.name}
          <span className="lg:hidden">
            {' · '}
            <Instant at={liveAt ?? plannedAt} />
            {late && ` · ${late}`}
          </span>
        </p>
      </Cell>
      <Cell className="truncate text-muted max-xl:hidden" title={initiator.name}>
        {initiator.name}
      </Cell>
      <Cell className="whitespace-nowrap text-muted tabular-nums max-2xl:hidden">
        <Instant at={plannedAt} bare />
      </Cell>
      <Cell className="truncate text-muted tabular-nums max-lg:hidden">
        {liveAt ? <Instant at={liveAt} bare /> : 'Not yet'}
        <span className="block text-xs text-faint">{late}</span>
        {!liveAt && (
          <span className="block text-xs text-faint 2xl:hidden">
            Due <Instant at={plannedAt} bare />
          </span>
        )}
      </Cell>
      <Cell>
        <StateBadge state={deploymentState(deployment)} />
      </Cell>
    </Row>
  )
}

function listed(titles: string[]): ReactNode {
  return titles.flatMap((title, index) => [index > 0 && ', ', <bdi key={index}>{title}</bdi>])
}
