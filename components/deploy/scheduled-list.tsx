'use client'

import Link from 'next/link'
import { useQueryStates } from 'nuqs'
import { Fragment, useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { TimesIn } from '@/components/list/times-in'
import { Countdown, Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { Pager } from '@/components/ui/pager'
import { StateBadge } from '@/components/ui/state-badge'
import type { Preloaded } from '@/lib/api/desk'
import type { Slot } from '@/lib/publishing/schedules/list-slots'
import { FILTERS, SLOT_CURSORS, slotsInput, type SlotKind } from './filters'
import { SlotMenu } from './slot-menu'
import { SlotReleases } from './slot-releases'

const TITLES_WHEN_OPEN = 200

export function ScheduledList({ kind, first }: { kind: SlotKind; first?: Preloaded<'listSlots'> }): ReactNode {
  const [filters, setFilters] = useQueryStates(FILTERS)
  const { data: page, error } = useDeskQuery('listSlots', slotsInput(filters, kind), { first })
  const cursor = filters[SLOT_CURSORS[kind]]
  const goTo = (next: string | null): void => void setFilters({ [SLOT_CURSORS[kind]]: next })

  if (error && !page) {
    const actions = cursor && (
      <Button size="sm" onClick={() => goTo(null)}>
        Show the first slots
      </Button>
    )
    return (
      <Notice tone="danger" title="The coming slots did not load" actions={actions} className="m-4 mt-0">
        {error.message}
      </Notice>
    )
  }
  if (!page || page.total === 0) return null
  return (
    <section aria-labelledby={`scheduled-${kind}`} className="border-t pb-2">
      <header className="flex flex-wrap items-baseline justify-between gap-x-4 px-4 pt-4 pb-2 md:px-5">
        <h3 id={`scheduled-${kind}`} className="font-semibold">
          Scheduled for {kind === 'publish' ? 'publishing' : 'unpublishing'}
        </h3>
        <TimesIn />
      </header>
      <ol className="divide-y px-4 md:px-5">
        {page.items.map((slot) => (
          <SlotEntry key={slot.publishAt} slot={slot} kind={kind} />
        ))}
      </ol>
      {(cursor || page.nextCursor) && <Pager page={page} noun="slot" cursor={cursor} onCursor={goTo} />}
    </section>
  )
}

function SlotEntry({
  slot: { publishAt, overdue, paused, releases, ownCount, pages },
  kind,
}: {
  slot: Slot
  kind: SlotKind
}): ReactNode {
  const [open, setOpen] = useState(false)
  const [cursor, setCursor] = useState<string | null>(null)
  const input = { publishAt, kind, state: 'armed', limit: TITLES_WHEN_OPEN, cursor: cursor ?? undefined } as const
  const { data, error } = useDeskQuery('listSchedules', input, { enabled: open, refetchInterval: 30_000 })
  const all = open ? data : undefined
  const more = ownCount - pages.length

  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 py-2 lg:grid-cols-[17rem_minmax(0,1fr)_auto]">
      <div className="flex h-8 items-center gap-2">
        <h4 className="font-medium whitespace-nowrap tabular-nums">
          <Instant at={publishAt} bare />
        </h4>
        {overdue || paused ? (
          <StateBadge state={paused ? 'paused' : 'overdue'} />
        ) : (
          <Countdown at={publishAt} className="text-xs text-faint" />
        )}
      </div>
      <div className="flex flex-col gap-1 max-lg:order-last max-lg:col-span-2 lg:py-1.5">
        <SlotReleases releases={releases} />
        <p className="wrap-anywhere empty:hidden">
          {releases.length > 0 && ownCount > 0 && <span className="text-muted">Also: </span>}
          <Titles pages={all?.items.filter(({ idle }) => !idle) ?? pages} />
          {(more > 0 || open) && (
            <>
              {' '}
              <button
                type="button"
                aria-expanded={open}
                onClick={() => setOpen(!open)}
                className="cursor-pointer rounded-sm font-medium whitespace-nowrap text-muted hover:text-ink"
              >
                {open ? 'Show fewer' : `and ${more.toLocaleString('en')} more`}
              </button>
            </>
          )}
        </p>
        {open && error && (
          <Notice tone="danger" className="mt-2">
            {error.message}
          </Notice>
        )}
        {all && (cursor || all.nextCursor) && (
          <div className="*:px-0!">
            <Pager page={all} noun="page" cursor={cursor} onCursor={setCursor} />
          </div>
        )}
      </div>
      <SlotMenu publishAt={publishAt} linksToQueue />
    </li>
  )
}

function Titles({ pages }: Pick<Slot, 'pages'>): ReactNode {
  const { slug } = useDesk().workspace
  return pages.map(({ documentId, title }, index) => (
    <Fragment key={documentId}>
      {index > 0 && ', '}
      <Link href={`/w/${slug}/documents/${documentId}`} prefetch={false} dir="auto" className="link">
        {title}
      </Link>
    </Fragment>
  ))
}
