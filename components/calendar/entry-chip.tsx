import { useDraggable } from '@dnd-kit/core'
import { useEffect, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { ReleaseIcon } from '@/components/releases/release-badge'
import { useViewerZone } from '@/components/time/viewer-zone'
import { cn } from '@/components/ui/cn'
import { entryLines, entryName, type ChangeEntry } from '@/lib/planning/calendar-entry'
import { mayPlan } from '@/lib/planning/may-plan'
import { lookOf, timeOf } from './look'
import { useEntryMove, type EntryOnDay } from './moving'

interface EntryChipProps extends EntryOnDay {
  /** Whether the chip has room for its state's word and a second line of title. */
  tall: boolean
  onOpen: () => void
}

/** An entry in a day of the month or the week. */
export function EntryChip({ entry, day, tall, onOpen }: EntryChipProps): ReactNode {
  const desk = useDesk()
  const zone = useViewerZone()
  const { carried, onKey, putBack, hasLanded } = useEntryMove()
  const isDeliverable = entry.type === 'deliverable'
  const movable = isDeliverable ? mayPlan(desk, entry.collection) : entry.type !== 'deployment'
  const { node, setNodeRef, listeners, attributes, isDragging } = useDraggable({
    id: entry.id,
    data: { entry, day },
    disabled: !movable,
  })
  useEffect(() => {
    if (hasLanded(entry.id)) node.current?.focus()
  })

  const { label, icon: Icon, style } = lookOf(entry)
  const time = isDeliverable ? null : timeOf(entry, zone)
  const name = `${!isDeliverable && entry.release !== null ? 'the release ' : ''}${entryName(entry)}`
  const lines = entryLines(entry, { counted: false })
  const stacked = tall || lines.length > 1
  const others = !isDeliverable && <Extent entry={entry} />
  return (
    <button
      ref={setNodeRef}
      type="button"
      title={`${label}: ${time ? `${time}, ` : ''}${name}`}
      aria-label={`${label}: ${time ? `${time}, ` : ''}${name}`}
      aria-describedby={movable ? attributes['aria-describedby'] : undefined}
      {...listeners}
      onKeyDown={movable ? (event) => onKey(event, { entry, day }) : undefined}
      onBlur={isDragging ? undefined : putBack}
      onClick={onOpen}
      className={cn(
        'entry-chip',
        stacked && 'flex-wrap py-1',
        tall && 'gap-y-0.5 py-1.5',
        style,
        carried?.entry.id === entry.id && 'opacity-50',
      )}
    >
      <Icon className="size-3.5 shrink-0" />
      <span className="shrink-0 font-medium tabular-nums">{time ?? label}</span>
      {stacked && others}
      {lines.map((line, place) => (
        <span
          key={place}
          dir="auto"
          className={cn('text-ink', stacked && 'w-full', tall ? 'line-clamp-2 wrap-anywhere' : 'truncate')}
        >
          {line}
        </span>
      ))}
      {!stacked && others}
      {tall && <span className="w-full truncate">{isDeliverable ? entry.owner : label}</span>}
    </button>
  )
}

/** Says that a chip stands for more than the one title on it. */
function Extent({ entry: { release, pageCount } }: { entry: ChangeEntry }): ReactNode {
  if (release !== null) return <ReleaseIcon className="ml-auto size-3.5 shrink-0" />
  return pageCount > 1 && <span className="ml-auto font-medium">+{pageCount - 1}</span>
}
