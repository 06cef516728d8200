import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Instant } from '@/components/time/instant'
import { Avatar } from '@/components/ui/avatar'
import { Cell, HeadCell, Row, RowLink, Table } from '@/components/ui/table'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { releaseHref } from './addresses'
import { ReleaseBadge, ReleaseIcon } from './release-badge'
import { sizeOf, whatStopped } from './wording'

interface ReleaseTableProps {
  releases: ReleaseSummary[]
  isPast: boolean
  busy: boolean
}

export function ReleaseTable({ releases, isPast, busy }: ReleaseTableProps): ReactNode {
  const { slug } = useDesk().workspace
  const head = (
    <>
      <HeadCell>Name</HeadCell>
      <HeadCell className="w-48 max-sm:hidden">State</HeadCell>
      <HeadCell className="w-44 max-lg:hidden">Changes</HeadCell>
      <HeadCell className="w-47 max-lg:hidden">{isPast ? 'Went out' : 'Goes out'}</HeadCell>
      <HeadCell className="w-40 max-xl:hidden">Started by</HeadCell>
    </>
  )
  return (
    <Table label="Releases" head={head} busy={busy}>
      {releases.map((release) => (
        <Row key={release.id}>
          <Cell>
            <div className="flex items-center gap-2.5">
              <ReleaseIcon className="size-4 shrink-0 text-faint max-sm:hidden" />
              <RowLink data-row-title href={releaseHref(slug, release.id)}>
                {release.name}
              </RowLink>
              <bdi className="min-w-0 grow basis-0 truncate text-left text-xs text-faint max-lg:hidden">
                {release.suspension ? whatStopped(release.suspension) : release.note}
              </bdi>
            </div>
            <div className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-1 text-xs text-muted sm:pl-6.5 lg:hidden">
              <span className="sm:hidden">
                <ReleaseBadge release={release} />
              </span>
              <span>{sizeOf(release)}</span>
              <Time release={release} />
            </div>
          </Cell>
          <Cell className="max-sm:hidden">
            <ReleaseBadge release={release} />
          </Cell>
          <Cell className="truncate text-muted tabular-nums max-lg:hidden">{sizeOf(release)}</Cell>
          <Cell className="whitespace-nowrap text-muted tabular-nums max-lg:hidden">
            <Time release={release} />
          </Cell>
          <Cell className="text-muted max-xl:hidden">
            <span className="flex items-center gap-2">
              <Avatar name={release.createdBy.name} className="size-5" />
              <bdi className="truncate">{release.createdBy.name}</bdi>
            </span>
          </Cell>
        </Row>
      ))}
    </Table>
  )
}

function Time({ release: { state, liveAt, publishAt, atOnce } }: { release: ReleaseSummary }): ReactNode {
  const at = liveAt ?? (atOnce ? null : publishAt)
  if (at) return <Instant at={at} bare />
  return <span className="text-faint">{atOnce ? 'As soon as it can' : state === 'planning' && 'No date yet'}</span>
}
