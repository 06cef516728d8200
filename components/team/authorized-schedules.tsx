import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { ScheduleBadge } from '@/components/schedule/schedule-badges'
import { Instant } from '@/components/time/instant'
import { Link } from '@/components/ui/link'
import { may } from '@/lib/identity/access/permissions'
import { plural } from '@/lib/platform/words'
import { keyOf } from '@/lib/publishing/schedules/situation'

const SHOWN = 5

/** The schedules in this workspace that someone, or a token of theirs, authorized last. */
export function AuthorizedSchedules({ personId }: { personId: string }): ReactNode {
  const desk = useDesk()
  const query = useDeskQuery('listSchedules', { authorizer: personId, limit: SHOWN })
  return (
    <>
      <QueryState query={query} loading={<p className="text-muted">Looking for their schedules…</p>}>
        {({ items, total }) =>
          total === 0 ? (
            <p className="text-muted">No schedule that you can see in this workspace rests on them.</p>
          ) : (
            <section aria-label="Their schedules" className="flex flex-col gap-2">
              <p>
                <strong className="font-semibold">{plural(total, 'schedule rests', 'schedules rest')} on them.</strong>{' '}
                Nothing is cancelled: what is armed still publishes.
              </p>
              <ul className="divide-y rounded-lg border">
                {items.map((schedule) => (
                  <li key={keyOf(schedule)} className="flex items-center justify-between gap-3 px-3 py-1.5">
                    <div className="min-w-0">
                      <p className="truncate font-medium">
                        <bdi>{schedule.title}</bdi>
                      </p>
                      <Instant at={schedule.publishAt} className="text-xs text-muted" />
                    </div>
                    <ScheduleBadge schedule={schedule} />
                  </li>
                ))}
              </ul>
              <Link href={`/w/${desk.workspace.slug}/queue?tab=all&authorizer=${personId}`} className="w-fit link">
                {total > items.length ? `Review all ${total.toLocaleString('en')} in the queue` : 'Review in the queue'}
              </Link>
            </section>
          )
        }
      </QueryState>
      {!may(desk, 'publish', { path: '*' }) && (
        <p className="text-muted">There may be others where you may not publish.</p>
      )}
    </>
  )
}
