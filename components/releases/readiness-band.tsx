import type { UseQueryResult } from '@tanstack/react-query'
import { CircleAlert, CircleCheck, LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Failure } from '@/components/data/failure'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { plural } from '@/lib/platform/words'
import type { ControlProps } from './release-controls'

/** How much of a release is ready, with the remedies that cover many of its pages at once. */
export function ReadinessBand({
  release,
  check,
  onOpen,
}: ControlProps & { check: UseQueryResult<unknown, Failure> }): ReactNode {
  const { itemCount, readiness, actions, hasMore } = release
  if (!actions.edit || itemCount === 0) return null
  if (check.error && !(readiness && check.error.transient)) {
    return (
      <Notice
        tone="danger"
        title="Its readiness could not be checked"
        actions={<Button onClick={() => void check.refetch()}>Try again</Button>}
      >
        {check.error.message}
      </Notice>
    )
  }

  const { notReady = 0, unreviewed = 0, baseChanged = 0, warned = 0 } = readiness ?? {}
  const ready = Math.max(0, itemCount - notReady)
  const pages = `${plural(itemCount, 'page')}${hasMore ? ' that you can see' : ''}`
  return (
    <section aria-label="Readiness" aria-busy={!readiness} className="divide-y rounded-lg border">
      <div className="flex min-h-10 items-center gap-2.5 px-3 py-1.5 *:first:size-4 *:first:shrink-0">
        {!readiness ? (
          <LoaderCircle className="animate-spin text-faint" />
        ) : notReady > 0 ? (
          <CircleAlert className="text-warning" />
        ) : (
          <CircleCheck className="text-success" />
        )}
        <p role="status" className="grow font-medium">
          {!readiness
            ? `Checking ${pages}`
            : itemCount === 1
              ? `${hasMore ? 'The page that you can see' : 'Its page'} is ${notReady > 0 ? 'not ready' : 'ready'}`
              : notReady > 0
                ? `${ready.toLocaleString('en')} of ${pages} ${ready === 1 ? 'is' : 'are'} ready`
                : `All ${pages} are ready`}
          {warned > 0 && (
            <span className="font-normal text-muted">, and {plural(warned, 'has', 'have')} a warning</span>
          )}
        </p>
        <span aria-hidden className="h-1.5 w-16 shrink-0 overflow-hidden rounded-full bg-pressed sm:w-40">
          <span
            className="block h-full rounded-full bg-success transition-[width]"
            style={{ width: `${readiness ? Math.floor((100 * ready) / itemCount) : 0}%` }}
          />
        </span>
      </div>
      {unreviewed > 0 && (
        <Remedy problem={`${plural(unreviewed, 'page has', 'pages have')} not passed review.`}>
          <Button size="sm" unavailable={actions.edit.unavailable} onClick={() => onOpen('approveAll')}>
            Approve all
          </Button>
        </Remedy>
      )}
      {baseChanged > 0 && (
        <Remedy
          problem={`What comes before ${plural(baseChanged, 'page')} has changed since ${baseChanged === 1 ? 'it was' : 'they were'} written.`}
        >
          <Button size="sm" onClick={() => onOpen('mergeAll')}>
            Bring all changes in
          </Button>
        </Remedy>
      )}
    </section>
  )
}

function Remedy({ problem, children }: { problem: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-10 flex-wrap items-center gap-x-4 gap-y-1.5 py-1.5 pr-1.5 pl-9.5">
      <p className="grow text-muted">{problem}</p>
      {children}
    </div>
  )
}
