import type { ReactNode } from 'react'
import { Instant } from '@/components/time/instant'
import { Avatar } from '@/components/ui/avatar'
import type { ReleaseSummary } from '@/lib/publishing/releases/release-view'
import { ReleaseTime } from './release-time'
import { changeOf, pastChangeOf } from './wording'

const CONDITIONS: Partial<Record<ReleaseSummary['state'], string>> = {
  needs_reconfirm: 'Once it is confirmed, ',
  needs_approval: 'Once it is approved, ',
}

/** What a release will do and when, its note, and its people. */
export function ReleaseOverview({ release }: { release: ReleaseSummary }): ReactNode {
  const { state, note, notAfter, createdBy, scheduledBy, lastAuthorizedBy: authorizer } = release
  return (
    <section aria-label="Overview" className="flex flex-col gap-2">
      <p className="text-lg tracking-tight wrap-anywhere">
        <Sentence release={release} />
      </p>
      {note && (
        <p dir="auto" className="max-w-prose text-left wrap-anywhere whitespace-pre-line text-muted">
          {note}
        </p>
      )}
      <dl className="mt-0.5 flex flex-wrap gap-x-5 gap-y-1.5 text-xs">
        <Person part="Started by" name={createdBy.name} />
        {scheduledBy && <Person part="Scheduled by" name={scheduledBy.name} />}
        {authorizer && authorizer.name !== scheduledBy?.name && (
          <Person part={state === 'needs_approval' ? 'Asked for by' : 'Authorized by'} name={authorizer.name} />
        )}
        {notAfter && state !== 'live' && (
          <Detail term="Held if not out by">
            <Instant at={notAfter} />
          </Detail>
        )}
      </dl>
    </section>
  )
}

function Sentence({ release }: { release: ReleaseSummary }): ReactNode {
  const { state, itemCount, liveAt, undone } = release
  const { subject, verb } = changeOf(release)
  if (state === 'live') {
    return (
      <>
        {pastChangeOf(release)}
        {liveAt && (
          <>
            {' '}
            on <Instant at={liveAt} className="font-semibold" />
          </>
        )}
        .{undone && ' That has since been undone.'}
      </>
    )
  }
  if (itemCount === 0)
    return state === 'planning'
      ? 'All that is put in this release will go out together.'
      : 'Nothing is left in this release.'
  if (state === 'planning')
    return `Once it has a date, ${subject} will ${verb}${itemCount > 1 ? ', all together' : ''}.`
  return (
    <>
      {CONDITIONS[state]}
      {subject} will {verb} <ReleaseTime release={release} />.
    </>
  )
}

function Detail({ term, children }: { term: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 flex-wrap items-center gap-x-1.5">
      <dt className="text-faint">{term}</dt>
      <dd className="flex min-h-5 min-w-0 items-center gap-1.5 text-muted">{children}</dd>
    </div>
  )
}

function Person({ part, name }: { part: string; name: string }): ReactNode {
  return (
    <Detail term={part}>
      <Avatar name={name} className="size-5" />
      <bdi className="truncate">{name}</bdi>
    </Detail>
  )
}
