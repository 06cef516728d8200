import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Checkbox } from '@/components/ui/checkbox'
import { Cell, HeadCell } from '@/components/ui/table'
import type { Selection } from './use-selection'

export function SelectPageCell({ selection }: { selection: Selection }): ReactNode {
  return (
    <HeadCell className="w-8 pr-0 md:w-10">
      <Checkbox
        aria-label="Select all on this page"
        checked={selection.extent === 'all'}
        mixed={selection.extent === 'some'}
        onChange={selection.togglePage}
      />
    </HeadCell>
  )
}

export function SelectCell({ selection, id, title }: { selection: Selection; id: string; title: string }): ReactNode {
  return (
    <Cell className="pr-0">
      <Checkbox
        aria-label={`Select ${title}`}
        checked={selection.ids.has(id)}
        onChange={({ nativeEvent }) => selection.toggle(id, nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)}
        // A near miss would open the row, so the target is larger than the box.
        className="before:absolute before:-inset-3 before:-z-1"
      />
    </Cell>
  )
}

interface SelectionBarProps {
  count: number
  onClear: () => void
  /** The buttons that act on the selection. */
  children: ReactNode
}

/** Floats over the foot of the list. It comes before the rows in the tab order, beside the box that selects them all. */
export function SelectionBar({ count, onClear, children }: SelectionBarProps): ReactNode {
  if (count === 0) return null
  return (
    <div className="pointer-events-none fixed inset-x-2 bottom-3 z-20 flex justify-center md:bottom-14 md:left-60">
      <div
        role="group"
        aria-label="Selection"
        data-selection-bar
        className="pointer-events-auto overlay flex flex-wrap items-center justify-center gap-1.5 rounded-xl p-1.5"
      >
        <span role="status" className="px-2 font-medium tabular-nums">
          {count.toLocaleString('en')} selected
        </span>
        {children}
        <Button variant="ghost" size="icon" aria-label="Clear the selection" onClick={onClear}>
          <X />
        </Button>
      </div>
    </div>
  )
}
