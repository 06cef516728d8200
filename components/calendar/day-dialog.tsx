import { Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useViewerZone } from '@/components/time/viewer-zone'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Pager } from '@/components/ui/pager'
import { zoneLabel } from '@/lib/platform/time/zones'
import { EntryRows } from './entry-rows'
import { dayLabel } from './period'
import type { ViewProps } from './view-props'

interface DayDialogProps extends Pick<ViewProps, 'onOpen' | 'onNewDeliverable'> {
  day: string
  onClose: () => void
}

export function DayDialog({ day, onOpen, onNewDeliverable, onClose }: DayDialogProps): ReactNode {
  const timeZone = useViewerZone()
  const [cursor, setCursor] = useState<string | null>(null)
  const query = useDeskQuery('listDay', { day, timeZone, cursor: cursor ?? undefined })
  const footer = (
    <>
      {query.data && (cursor || query.data.nextCursor) && (
        <div className="grow *:h-8! *:px-0!">
          <Pager page={query.data} noun="entry" nouns="entries" cursor={cursor} onCursor={setCursor} />
        </div>
      )}
      {onNewDeliverable ? (
        <Button onClick={() => onNewDeliverable(day)}>
          <Plus />
          New deliverable
        </Button>
      ) : (
        <Button onClick={onClose}>Go back</Button>
      )}
    </>
  )
  return (
    <Dialog
      title={dayLabel(day)}
      description={`Times in ${zoneLabel(timeZone)}`}
      size="md"
      footer={footer}
      onClose={onClose}
    >
      <QueryState query={query} skeletonRows={3}>
        {({ items, total }) =>
          total === 0 ? (
            <p className="text-muted">Nothing is on this day.</p>
          ) : (
            <div className="-mx-2">
              <EntryRows entries={items} onOpen={onOpen} />
            </div>
          )
        }
      </QueryState>
    </Dialog>
  )
}
