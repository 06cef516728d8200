import { ChevronLeft, ChevronRight } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Page } from '@/lib/platform/paging'
import { plural } from '@/lib/platform/words'
import { Button } from './button'

interface PagerProps {
  page: Page<unknown>
  /** What is counted, in the singular. */
  noun: string
  /** The noun's plural, if that is not made with an s. */
  nouns?: string
  cursor: string | null | undefined
  onCursor: (cursor: string | null) => void
}

export function Pager({ page, noun, nouns, cursor, onCursor }: PagerProps): ReactNode {
  // A cursor only leads forwards, so the way back is remembered. After a reload it leads to the first page.
  const [cameFrom, setCameFrom] = useState<Record<string, string | null>>({})
  const { total, nextCursor } = page

  function next(): void {
    if (!nextCursor || nextCursor === cursor) return
    setCameFrom({ ...cameFrom, [nextCursor]: cursor ?? null })
    onCursor(nextCursor)
  }

  return (
    <nav aria-label="Pages" className="flex h-13 shrink-0 items-center gap-2 px-4 md:px-6">
      <p className="grow text-faint tabular-nums">
        {page.beyondTotal && 'More than '}
        {plural(total, noun, nouns)}
      </p>
      {(cursor || nextCursor) && (
        <>
          <Button
            size="sm"
            unavailable={!cursor && 'This is the first page.'}
            onClick={() => onCursor(cameFrom[cursor ?? ''] ?? null)}
          >
            <ChevronLeft />
            {cursor && !Object.hasOwn(cameFrom, cursor) ? 'First page' : 'Previous'}
          </Button>
          <Button size="sm" unavailable={!nextCursor && 'This is the last page.'} onClick={next}>
            Next
            <ChevronRight />
          </Button>
        </>
      )}
    </nav>
  )
}
