'use client'

import { Plus, Rss } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import { useState, useSyncExternalStore, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { DeploymentDialog } from '@/components/deploy/deployment-dialog'
import { useFromNow } from '@/components/time/clock'
import { useViewerZone } from '@/components/time/viewer-zone'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { PageHeader } from '@/components/ui/page-layout'
import type { Preloaded } from '@/lib/api/desk'
import { mayPlan } from '@/lib/planning/may-plan'
import { daysFrom } from '@/lib/platform/time/days'
import { dayOf } from '@/lib/platform/time/wall-time'
import { Agenda } from './agenda'
import { CalendarToolbar } from './calendar-toolbar'
import { DayDialog } from './day-dialog'
import { DayGrid } from './day-grid'
import { DeliverableDialog } from './deliverable-dialog'
import { DeliverableForm } from './deliverable-form'
import { FeedDialog } from './feed-dialog'
import { DIALOG_PARAMS, VIEW_PARAMS } from './filters'
import { Legend } from './legend'
import { EntryMoveProvider } from './moving'
import { periodOf } from './period'
import { ReleaseDialog } from './release-dialog'
import { SlotDialog } from './slot-dialog'
import type { ViewProps } from './view-props'

/** Below Tailwind's `md`. */
const NARROW = '(width < 48rem)'

function onResize(notify: () => void): () => void {
  const media = matchMedia(NARROW)
  media.addEventListener('change', notify)
  return () => media.removeEventListener('change', notify)
}

export function Calendar({ first }: { first?: Preloaded<'getCalendar'> }): ReactNode {
  const [place, setPlace] = useQueryStates(VIEW_PARAMS, { history: 'push' })
  const [opened, setOpened] = useQueryStates(DIALOG_PARAMS)
  const [newOn, setNewOn] = useState<string | null>(null)
  const [subscribing, setSubscribing] = useState(false)
  const plans = mayPlan(useDesk())
  const timeZone = useViewerZone()
  const today = useFromNow((now) => dayOf(now, timeZone))
  const narrow = useSyncExternalStore(
    onResize,
    () => matchMedia(NARROW).matches,
    () => false,
  )

  const [view, date] = [place.view ?? (narrow ? 'agenda' : 'month'), place.date ?? today]
  const period = periodOf(view, date)
  const query = useDeskQuery('getCalendar', { from: period.from, days: period.days, timeZone }, { first })
  const closeEntry = (): void => void setOpened({ slot: null, release: null, deployment: null, deliverable: null })
  const shared: Omit<ViewProps, 'days'> = {
    today,
    onOpen: ({ type, id }) => void setOpened({ [type]: id }),
    onOpenDay: (day) => void setOpened({ day }),
    onNewDeliverable: plans ? setNewOn : undefined,
  }

  const buttons = (
    <>
      <Button aria-label="Subscribe" onClick={() => setSubscribing(true)}>
        <Rss />
        <span className="max-sm:hidden">Subscribe</span>
      </Button>
      <Button
        variant="primary"
        unavailable={!plans && 'Only someone who may write documents can plan.'}
        onClick={() => setNewOn(date)}
      >
        <Plus />
        <span>
          New <span className="max-sm:sr-only">deliverable</span>
        </span>
      </Button>
    </>
  )
  return (
    <>
      <PageHeader title="Calendar" actions={buttons} />
      {/* The server cannot know the window's width, so a phone hides the month that it is about to replace. */}
      <div className={cn('flex grow flex-col', !place.view && !narrow && 'max-md:invisible')}>
        <CalendarToolbar view={view} period={period} onChange={(next) => void setPlace(next)} />
        <QueryState query={query}>
          {(found) => {
            const days = daysFrom(period.from, period.days).map(
              (day) => found.find((each) => each.day === day) ?? { day, entries: [], more: 0, moreWaiting: 0 },
            )
            return (
              <div aria-busy={query.isPlaceholderData} className="flex grow flex-col">
                {view === 'agenda' ? (
                  <Agenda {...shared} days={days} stale={query.isPlaceholderData} />
                ) : (
                  <EntryMoveProvider>
                    <DayGrid {...shared} days={days} month={view === 'month' ? date.slice(0, 7) : undefined} />
                    <Legend />
                  </EntryMoveProvider>
                )}
              </div>
            )
          }}
        </QueryState>
      </div>
      {opened.day && <DayDialog {...shared} day={opened.day} onClose={() => void setOpened({ day: null })} />}
      {opened.slot && <SlotDialog publishAt={opened.slot} onClose={closeEntry} />}
      {opened.release && <ReleaseDialog releaseId={opened.release} onClose={closeEntry} />}
      {opened.deployment && (
        <DeploymentDialog
          deploymentId={opened.deployment}
          onOpen={(deployment) => void setOpened({ deployment })}
          onClose={closeEntry}
        />
      )}
      {opened.deliverable && <DeliverableDialog deliverableId={opened.deliverable} onClose={closeEntry} />}
      {newOn && <DeliverableForm day={newOn} onClose={() => setNewOn(null)} />}
      {subscribing && <FeedDialog onClose={() => setSubscribing(false)} />}
    </>
  )
}
