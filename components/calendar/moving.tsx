import {
  DndContext,
  DragOverlay,
  MouseSensor,
  pointerWithin,
  TouchSensor,
  useSensor,
  useSensors,
  type Active,
} from '@dnd-kit/core'
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { requiredContext } from '@/components/data/required-context'
import { useAction } from '@/components/data/use-action'
import { MoveSlotDialog } from '@/components/deploy/move-slot-dialog'
import { cn } from '@/components/ui/cn'
import { entryName, type CalendarEntry } from '@/lib/planning/calendar-entry'
import { addDays, daysBetween } from '@/lib/platform/time/days'
import { quoted } from '@/lib/platform/words'
import { lookOf } from './look'
import { dayLabel } from './period'

export const MOVE_HINT = 'To move an entry, drag it, or press Space and then the arrow keys.'

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 }
const MOUSE = { activationConstraint: { distance: 5 } }
/** A finger has to rest first, or the page could not be scrolled. */
const TOUCH = { activationConstraint: { delay: 250, tolerance: 8 } }

const silent = (): undefined => undefined
/**
 * dnd-kit's announcements would read out ids, so they are off. The status line speaks for pointer and keyboard alike.
 */
const ACCESSIBILITY = {
  announcements: { onDragStart: silent, onDragOver: silent, onDragEnd: silent, onDragCancel: silent },
  screenReaderInstructions: { draggable: MOVE_HINT },
}

export interface EntryOnDay {
  entry: CalendarEntry
  day: string
}

interface MovingEntry extends EntryOnDay {
  /** The day that the entry would be dropped on. */
  target: string
}

interface EntryMove {
  carried: MovingEntry | null
  onKey: (event: KeyboardEvent, placed: EntryOnDay) => void
  putBack: () => void
  /** Whether this entry has just been moved, and so should get the focus back. True only once. */
  hasLanded: (id: string) => boolean
}

const [EntryMoveContext, useEntryMove] = requiredContext<EntryMove>('Moving')

export { useEntryMove }

/**
 * Moves an entry from one day to another. The arrow keys count days, where dnd-kit's would count pixels, so they can
 * also reach a day that is out of view.
 */
export function EntryMoveProvider({ children }: { children: ReactNode }): ReactNode {
  const [carried, setCarried] = useState<MovingEntry | null>(null)
  const [asked, setAsked] = useState<{ publishAt: string; only: string; days: number } | null>(null)
  const landed = useRef<string | null>(null)
  const sensors = useSensors(useSensor(MouseSensor, MOUSE), useSensor(TouchSensor, TOUCH))
  const moveDeliverable = useAction('updateDeliverable', {
    overlap: true,
    success: ({ title, day }) => `${quoted(title)} moved to ${dayLabel(day)}`,
    onSuccess: ({ id }) => (landed.current = id),
  })

  const putBack = (): void => setCarried(null)
  const aim = (placed: EntryOnDay, target = placed.day): void => setCarried({ ...placed, target })

  function drop({ entry, day }: EntryOnDay, target = day): void {
    putBack()
    if (target === day) return
    if (entry.type === 'deliverable') return moveDeliverable.mutate({ deliverableId: entry.id, day: target })
    // A chip moves what it shows, and leaves the other chips of its instant where they are.
    setAsked({
      publishAt: entry.at,
      only: entry.type === 'release' ? entry.id : 'pages',
      days: daysBetween(day, target),
    })
  }

  function onKey(event: KeyboardEvent, placed: EntryOnDay): void {
    const step = STEPS[event.key]
    if (carried?.entry.id !== placed.entry.id) {
      if (event.key !== ' ') return
      aim(placed)
    } else if (step) aim(carried, addDays(carried.target, step))
    else if (event.key === ' ' || event.key === 'Enter') drop(carried, carried.target)
    else if (event.key === 'Escape') putBack()
    else return
    event.preventDefault()
  }

  function hasLanded(id: string): boolean {
    if (landed.current !== id) return false
    landed.current = null
    return true
  }

  return (
    <DndContext
      id={useId()}
      sensors={sensors}
      collisionDetection={pointerWithin}
      accessibility={ACCESSIBILITY}
      onDragStart={({ active }) => aim(entryOnDayOf(active))}
      onDragOver={({ over }) => setCarried((held) => held && { ...held, target: over?.id.toString() ?? held.day })}
      onDragEnd={({ over }) => carried && drop(carried, over?.id.toString())}
      onDragCancel={putBack}
    >
      <EntryMoveContext value={{ carried, onKey, putBack, hasLanded }}>{children}</EntryMoveContext>
      <DragOverlay dropAnimation={null}>
        {carried && (
          <p
            className={cn(
              'cursor-grabbing truncate rounded-md px-2 py-0.5 text-xs font-medium shadow-overlay',
              lookOf(carried.entry).style,
            )}
          >
            {entryName(carried.entry)}
          </p>
        )}
      </DragOverlay>
      <div role="status" className="pointer-events-none fixed inset-x-0 bottom-14 z-20 flex justify-center px-4">
        {carried && (
          <p className="overlay px-3 py-2">
            Move to <strong className="font-semibold">{dayLabel(carried.target)}</strong>.{' '}
            <span className="text-muted">Drop it, or press Enter. Escape puts it back.</span>
          </p>
        )}
      </div>
      {asked && (
        <MoveSlotDialog
          {...asked}
          onMoved={(publishAt) => (landed.current = asked.only === 'pages' ? publishAt : asked.only)}
          onClose={() => setAsked(null)}
        />
      )}
    </DndContext>
  )
}

function entryOnDayOf({ data }: Active): EntryOnDay {
  return data.current as EntryOnDay
}
