import { ChevronLeft, ChevronRight } from 'lucide-react'
import { ToggleGroup } from 'radix-ui'
import type { ReactNode } from 'react'
import { TimesIn } from '@/components/list/times-in'
import { Button } from '@/components/ui/button'
import { Toolbar } from '@/components/ui/page-layout'
import { VIEWS, type Period, type View } from './period'

const VIEW_NAMES: Record<View, string> = { month: 'Month', week: 'Week', agenda: 'Agenda' }

interface CalendarToolbarProps {
  view: View
  period: Period
  onChange: (place: { view?: View; date?: string | null }) => void
}

export function CalendarToolbar({ view, period, onChange }: CalendarToolbarProps): ReactNode {
  const unit = view === 'agenda' ? 'four weeks' : view
  return (
    <Toolbar className="justify-between gap-x-4">
      <div className="flex grow items-center gap-1 max-md:w-full">
        <h2 aria-live="polite" className="min-w-44 text-lg font-semibold tracking-tight max-md:grow">
          {period.title}
        </h2>
        <Button
          variant="ghost"
          size="icon"
          aria-label={`Previous ${unit}`}
          onClick={() => onChange({ date: period.previous })}
        >
          <ChevronLeft />
        </Button>
        <Button size="sm" onClick={() => onChange({ date: null })}>
          Today
        </Button>
        <Button variant="ghost" size="icon" aria-label={`Next ${unit}`} onClick={() => onChange({ date: period.next })}>
          <ChevronRight />
        </Button>
      </div>
      <TimesIn />
      <ToggleGroup.Root
        type="single"
        aria-label="View"
        value={view}
        onValueChange={(next) => next && onChange({ view: next as View })}
        className="flex rounded-lg bg-hover p-0.5"
      >
        {VIEWS.map((each) => (
          <ToggleGroup.Item
            key={each}
            value={each}
            className="h-7 cursor-pointer rounded-md border border-transparent px-2.5 font-medium text-muted hover:text-ink aria-checked:border-line-strong aria-checked:bg-raised aria-checked:text-ink"
          >
            {VIEW_NAMES[each]}
          </ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
    </Toolbar>
  )
}
