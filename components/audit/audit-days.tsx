import { Bot, KeyRound, ListFilter } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { releaseHref } from '@/components/releases/addresses'
import { useViewerZone } from '@/components/time/viewer-zone'
import { Avatar } from '@/components/ui/avatar'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import type { AuditRow } from '@/lib/identity/audit/browse-audit'
import type { SentencePart } from '@/lib/identity/audit/sentence-parts'
import { auditSentence } from '@/lib/identity/audit/sentences'
import { formatDay, formatTime, formatWeekday, formatWithZone } from '@/lib/platform/time/format'
import Link from 'next/link'

interface AuditDaysProps {
  rows: AuditRow[]
  busy: boolean
  /** Narrows the log to one document, which is the only way to a deleted one's history. */
  onDocument?: (documentId: string) => void
}

export function AuditDays({ rows, busy, onDocument }: AuditDaysProps): ReactNode {
  const zone = useViewerZone()
  const days = new Map<string, AuditRow[]>()
  for (const row of rows) {
    const day = `${formatWeekday(row.at, zone)}, ${formatDay(row.at, zone)}`
    days.set(day, [...(days.get(day) ?? []), row])
  }
  return (
    <div aria-busy={busy} className="transition-opacity aria-busy:opacity-60">
      {[...days].map(([day, ofDay]) => (
        <div key={day}>
          <h2 className="border-b bg-ground px-4 py-1.5 text-xs font-medium text-muted md:px-6">{day}</h2>
          <ol aria-label={day}>
            {ofDay.map((row) => (
              <EventRow key={row.id} row={row} onDocument={onDocument} />
            ))}
          </ol>
        </div>
      ))}
    </div>
  )
}

function EventRow({ row, onDocument }: { row: AuditRow } & Pick<AuditDaysProps, 'onDocument'>): ReactNode {
  const zone = useViewerZone()
  const { parts, note } = auditSentence(row, zone)
  const { at, actor, action, documentId, documentExists, address } = row
  const Icon = actor.type === 'token' ? KeyRound : Bot
  return (
    <li className="group flex items-start gap-3 border-b px-4 py-2.5 hover:bg-hover md:px-6">
      {actor.type === 'user' ? (
        <Avatar name={actor.name} />
      ) : (
        <Icon className="size-6 shrink-0 rounded-full bg-pressed p-1.25 text-muted" />
      )}
      <div className="flex min-w-0 grow gap-x-6 pt-0.5 max-md:flex-col">
        <div className="min-w-0 grow wrap-anywhere">
          <p className="text-muted">
            <SentenceParts parts={parts} />
          </p>
          {note.length > 0 && (
            <p className={cn('line-clamp-3 text-xs', action === 'deployment.failed' ? 'text-danger' : 'text-faint')}>
              <SentenceParts parts={note} />
            </p>
          )}
        </div>
        {address && (
          <p title={address} className="truncate text-xs leading-5 text-faint md:max-w-[30%] md:shrink-0">
            {!documentExists && 'Deleted: '}
            <bdi>{address}</bdi>
          </p>
        )}
        <time
          dateTime={at}
          title={formatWithZone(at, zone)}
          className="shrink-0 text-xs leading-5 text-faint tabular-nums md:w-20 md:text-right"
        >
          {formatTime(at, zone)}
        </time>
      </div>
      {onDocument && (
        <span className="-my-1 -mr-2 size-8 shrink-0">
          {documentId && (
            <Button
              variant="ghost"
              size="icon"
              aria-label="Show only this document"
              onClick={() => onDocument(documentId)}
              className="group-hover:opacity-100 focus-visible:opacity-100 pointer-fine:opacity-0"
            >
              <ListFilter />
            </Button>
          )}
        </span>
      )}
    </li>
  )
}

function SentenceParts({ parts }: { parts: SentencePart[] }): ReactNode {
  const { slug } = useDesk().workspace
  return parts.map((part, index) => {
    if (typeof part === 'string') return part
    const { text, documentId, deploymentId, releaseId } = part
    const name = (
      <bdi key={index} className={cn('text-ink', !deploymentId && 'font-medium')}>
        {text}
      </bdi>
    )
    const href =
      (documentId && `/w/${slug}/documents/${documentId}`) ??
      (deploymentId && `/w/${slug}/deployments?deployment=${deploymentId}`) ??
      (releaseId && releaseHref(slug, releaseId))
    if (!href) return name
    return (
      <Link
        key={index}
        href={href}
        prefetch={false}
        className="rounded-sm underline decoration-line-strong underline-offset-3 hover:decoration-current"
      >
        {name}
      </Link>
    )
  })
}
