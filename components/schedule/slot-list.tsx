import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { formatInstant } from '@/lib/platform/time/format'
import { plural } from '@/lib/platform/words'
import type { Slot } from '@/lib/publishing/schedules/list-slots'

interface SlotListProps {
  slots: Slot[]
  zone: string
  chosen: string | null
  onChoose: (at: string) => void
}

/** The instants at which other pages go out, or wait to. Choosing one joins them, so that all appear together. */
export function SlotList({ slots, zone, chosen, onChoose }: SlotListProps): ReactNode {
  if (slots.length === 0) return null
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium">Join a slot in use</legend>
      <div className="max-h-26 overflow-y-auto rounded-md border p-0.5">
        {slots.map(({ publishAt: at, pageCount, waiting }) => (
          <button
            key={at}
            type="button"
            aria-pressed={at === chosen}
            onClick={() => onChoose(at)}
            className={cn(
              'flex h-7 w-full cursor-pointer items-center gap-2 rounded px-2 text-left -outline-offset-2',
              at === chosen ? 'bg-accent-soft text-accent' : 'hover:bg-hover',
            )}
          >
            <span className="grow truncate">{formatInstant(at, zone)}</span>
            {at === chosen && <Check className="size-3.5" />}
            <span className="shrink-0 text-xs text-faint">
              {waiting === pageCount ? `${waiting.toLocaleString('en')} waiting` : plural(pageCount, 'page')}
            </span>
          </button>
        ))}
      </div>
    </fieldset>
  )
}
