import { ChevronRight, EyeOff, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useScheduleState } from '@/components/schedule/schedule-badges'
import { Instant, ZoneName } from '@/components/time/instant'
import { useViewerZone } from '@/components/time/viewer-zone'
import { cn } from '@/components/ui/cn'
import { Link } from '@/components/ui/link'
import { StateBadge, type State } from '@/components/ui/state-badge'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { isPending } from '@/lib/editing/documents/suspended-stops'
import { formatWeekday } from '@/lib/platform/time/format'
import { draftKey, type DraftPlace } from './draft-store'
import { addressOf, stopNameOf } from './stop-address'
import { useStoredDraft } from './use-draft'
import type { PolledDocument } from './use-polled-document'

const OWN_LABELS = { publish: 'Publication', unpublish: 'Takedown', correct: 'Correction' }

interface TimelineProps extends Pick<PolledDocument, 'timeline' | 'current' | 'stop'> {
  documentId: string
  /** The corrector is open, and so the live version is the one being edited. */
  correcting?: boolean
  mayCorrect: boolean
}

/** A page's stops in order, each of which leads to its editor. A page with nothing pending, or only one stop, has no need of it. */
export function Timeline({ documentId, timeline, current, stop, correcting, mayCorrect }: TimelineProps): ReactNode {
  const stops = timeline.filter(({ role }) => role !== 'draft')
  const draft = timeline.find(({ role }) => role === 'draft')
  const scheduledDraft = draft ? undefined : stops.find(({ kind, pinsDraft }) => kind === 'publish' && pinsDraft)
  if (!stop && (!stops.some(isPending) || (scheduledDraft && stops.length === 1))) return null
  const hereId = correcting ? 'live' : (stop?.id ?? scheduledDraft?.id ?? 'draft')

  function placeOf(each: TimelineStop): DraftPlace | null {
    if (each.role === 'live') return mayCorrect ? { kind: 'correction', documentId } : null
    return each.role === 'schedule' && !each.versionId ? null : { kind: 'edit', documentId, ...stopNameOf(each) }
  }
  const chips = stops.map((each) => (
    <StopChip key={each.id} stop={each} place={placeOf(each)} isHere={each.id === hereId} />
  ))

  // A release that the page has yet to join is shown where it would stand.
  if (stop?.release && !stop.closed && !stops.some(({ id }) => id === stop.id)) {
    const place: DraftPlace = { kind: 'edit', documentId, release: stop.id }
    const joining = (
      <Chip key={stop.id} label={stop.release.name} place={place} isHere>
        Not in this release yet
      </Chip>
    )
    chips.splice(stops.filter(({ id }) => !stop.laterIds.includes(id)).length, 0, joining)
  }

  return (
    <nav aria-label="Timeline" className="flex shrink-0 flex-wrap items-center border-b">
      <ol className="relative flex min-w-0 grow items-center gap-y-1 overflow-x-auto px-2 py-1.5 md:flex-wrap md:px-4">
        {chips}
        {!scheduledDraft && current && (
          <Chip label="Draft" place={{ kind: 'edit', documentId }} isHere={hereId === 'draft'}>
            {current.status === 'published' ? 'Same as live' : `Version ${current.number}`}
          </Chip>
        )}
      </ol>
      {stops.some((each) => isPending(each) && each.publishAt) && (
        <p className="-mt-1 px-4 pb-1 text-xs text-faint md:px-6">
          Times are in <ZoneName />
        </p>
      )}
    </nav>
  )
}

function StopChip({ stop, ...chip }: { stop: TimelineStop } & Pick<ChipProps, 'place' | 'isHere'>): ReactNode {
  const { role, kind, releaseName, versionNumber, publishAt, state, baseChanged } = stop
  const zone = useViewerZone()
  const at = kind === 'correct' ? null : publishAt
  const progress = useScheduleState({
    ...stop,
    state: state === 'needs_reconfirm' || state === 'needs_approval' ? state : 'armed',
  })
  if (role === 'live') {
    return (
      <Chip {...chip} state="published">
        Version {versionNumber}
      </Chip>
    )
  }
  return (
    <Chip
      {...chip}
      label={releaseName ?? OWN_LABELS[kind ?? 'publish']}
      state={state === 'planning' ? state : progress}
    >
      {versionNumber === null && kind !== 'unpublish' && (
        <>
          <EyeOff className="size-3" /> Takedown{(at || state === 'planning') && ' · '}
        </>
      )}
      {at ? (
        <span>
          {formatWeekday(at, zone)}, <Instant at={at} bare />
        </span>
      ) : state === 'planning' ? (
        'No date'
      ) : (
        versionNumber && `Version ${versionNumber}`
      )}
      {baseChanged && (
        <TriangleAlert role="img" aria-label="Lacks an earlier change" className="size-3.5 text-warning" />
      )}
    </Chip>
  )
}

interface ChipProps {
  label?: string
  state?: State
  /** Where the stop is edited. Null if it cannot be. */
  place: DraftPlace | null
  isHere: boolean
  children: ReactNode
}

function Chip({ label, state, place, isHere, children }: ChipProps): ReactNode {
  const desk = useDesk()
  const { draft } = useStoredDraft(place && !isHere ? draftKey(desk, place) : null)
  const style = 'flex flex-col gap-0.5 rounded-lg border border-transparent px-2 py-1 whitespace-nowrap'
  const content = (
    <>
      <span className="flex h-5.5 items-center gap-1.5">
        {label && <bdi className={cn('max-w-44 truncate', isHere ? 'font-semibold' : 'font-medium')}>{label}</bdi>}{' '}
        {state && <StateBadge state={state} />}
      </span>{' '}
      <span className="flex items-center gap-1 text-xs text-muted">
        {children}
        {draft && <span className="font-medium text-ink"> · Unsaved text</span>}
      </span>
    </>
  )
  return (
    <li ref={isHere ? showInLine : undefined} className="group flex shrink-0 items-center">
      <ChevronRight className="mx-0.5 size-3.5 text-faint group-first:hidden" />
      {place ? (
        <Link
          href={addressOf(desk.workspace.slug, place)}
          aria-current={isHere ? 'page' : undefined}
          className={cn(style, isHere ? 'border-accent bg-raised shadow-control' : 'hover:bg-hover')}
        >
          {content}
        </Link>
      ) : (
        <div className={style}>{content}</div>
      )}
    </li>
  )
}

/** On a narrow screen, scrolls the line, and never the page, so that a stop is in its middle. */
function showInLine(item: HTMLLIElement): () => void {
  const line = item.parentElement ?? item
  const observer = new ResizeObserver(() =>
    line.scrollTo({ left: item.offsetLeft - (line.clientWidth - item.clientWidth) / 2 }),
  )
  observer.observe(line)
  return () => observer.disconnect()
}
