import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { StateBadge } from '@/components/ui/state-badge'
import { Cell, Row, RowLink } from '@/components/ui/table'
import { formatInstant } from '@/lib/platform/time/format'
import { zoneLabel } from '@/lib/platform/time/zones'
import type { ImportItem, ImportResult } from '@/lib/transfer/import/result'
import { lookOf } from './outcomes'
import { waitsForApproval } from './wording'

interface ItemProps {
  item: ImportItem
  result: ImportResult
}

export function ItemRow({ item, result }: ItemProps): ReactNode {
  const { workspace } = useDesk()
  const { row, file, title, path, documentId, outcome, reason, notes, defaults } = item
  const name = title || path || file || 'No title'
  // An export's files are named after their collections and paths.
  const where = (result.format === 'presstime' && file ? [file] : [path, file]).filter((each) => each && each !== name)
  // Following a link out of a preview would lose the upload and its options.
  const href = !result.dryRun && documentId && `/w/${workspace.slug}/documents/${documentId}`

  return (
    <Row className={cn('align-top *:py-2.5', !href && 'hover:bg-transparent')}>
      <Cell className="pr-0 text-faint tabular-nums">{row}</Cell>
      <Cell>
        {href ? (
          <RowLink href={href}>{name}</RowLink>
        ) : (
          <p dir="auto" title={name} className="truncate text-left font-medium">
            {name}
          </p>
        )}
        <p className="text-xs wrap-anywhere text-faint">{where.join(' · ')}</p>
        <div className="my-1.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-xs @2xl:hidden">
          <OutcomeBadge item={item} result={result} />
          <RowTimes item={item} result={result} />
        </div>
        <div className="mt-0.5 flex flex-col gap-0.5 text-xs wrap-anywhere text-muted empty:hidden">
          {reason && <p className={outcome === 'error' ? 'text-danger' : 'text-ink'}>{reason}</p>}
          {notes.map((note, index) => (
            <p key={index}>{note}</p>
          ))}
          {defaults.length > 0 && <p>Assumed: {defaults.join(' · ')}</p>}
        </div>
      </Cell>
      <Cell className="@max-2xl:hidden">
        <OutcomeBadge item={item} result={result} />
      </Cell>
      <Cell className="@max-2xl:hidden">
        <RowTimes item={item} result={result} />
      </Cell>
    </Row>
  )
}

function OutcomeBadge({ item, result }: ItemProps): ReactNode {
  if (waitsForApproval(item)) return <StateBadge state="needs_approval" />
  const { label, icon, style } = lookOf(item.outcome, result.dryRun)
  return (
    <Badge icon={icon} className={style}>
      {label}
    </Badge>
  )
}

/**
 * A row's times, in the zone that it was read in and not the viewer's, so that they can be checked against the file.
 */
function RowTimes({ item: { publishAt, unpublishAt, timeZone }, result }: ItemProps): ReactNode {
  if (!publishAt && !unpublishAt) return null
  const zone = timeZone ?? result.timeZone
  return (
    <span className="flex flex-wrap gap-x-1.5 text-muted tabular-nums @2xl:flex-col">
      {publishAt && <time dateTime={publishAt}>{formatInstant(publishAt, zone)}</time>}
      {unpublishAt && (
        <span className="text-xs">
          Until <time dateTime={unpublishAt}>{formatInstant(unpublishAt, zone)}</time>
        </span>
      )}
      <span className="text-xs text-faint">{zoneLabel(zone)}</span>
    </span>
  )
}
