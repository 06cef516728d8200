import Link from 'next/link'
import type { ReactNode } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Instant } from '@/components/time/instant'
import { StateBadge } from '@/components/ui/state-badge'
import { plural } from '@/lib/platform/words'
import { BuildSteps, Commit } from './build-steps'

/** On the Live site card: the newest deployment of a built site, step by step. */
export function LatestBuild(): ReactNode {
  const deployment = useDeskQuery('listDeployments', { limit: 1 }, { refetchInterval: 2_000 }).data?.items[0]
  if (!deployment?.steps.length) return null
  const { id, status, commit, pageCount, plannedAt, steps, error, note } = deployment
  return (
    <section aria-labelledby="latest-build" className="space-y-3 border-t p-4 md:p-5">
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h3 id="latest-build" className="font-semibold">
          Latest build
        </h3>
        <StateBadge state={status} />
        {commit && <Commit commit={commit} />}
        <Link href={`?deployment=${id}`} prefetch={false} className="link text-muted">
          {plural(pageCount, 'page')} for <Instant at={plannedAt} bare />
        </Link>
      </header>
      {(error ?? note) && (
        <p className={error ? 'wrap-anywhere text-danger' : 'wrap-anywhere text-muted'}>{error ?? note}</p>
      )}
      <BuildSteps steps={steps} />
    </section>
  )
}
