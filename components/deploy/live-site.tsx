'use client'

import { ArrowUpRight, CircleAlert, CircleCheck, CirclePause, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { PreviewLink } from '@/components/preview/preview-links'
import { ReleaseLink } from '@/components/releases/release-link'
import { Countdown, Instant } from '@/components/time/instant'
import { cn } from '@/components/ui/cn'
import { Link } from '@/components/ui/link'
import { Card } from '@/components/ui/page-layout'
import { Skeleton } from '@/components/ui/skeleton'
import { STATES } from '@/components/ui/state-badge'
import type { Preloaded } from '@/lib/api/desk'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { plural } from '@/lib/platform/words'
import type { DeploymentView } from '@/lib/publishing/deployments/deployments'
import type { SchedulerHealth } from '@/lib/publishing/deployments/scheduler-health'
import { Fact } from './fact'
import { LatestBuild } from './latest-build'

interface LiveSiteProps {
  address: string
  firstLast?: Preloaded<'lastDeployment'>
  /** The Scheduled list. */
  children: ReactNode
}

export function LiveSite({ address, firstLast, children }: LiveSiteProps): ReactNode {
  const desk = useDesk()
  // The shell polls this query already.
  const status = useDeskQuery('deskStatus', {}, { refetchInterval: false }).data
  const last = useDeskQuery('lastDeployment', {}, { first: firstLast }).data

  return (
    <Card aria-labelledby="live-site" className="p-0 md:p-0">
      <div className="p-4 md:p-5">
        <PreviewLink size="sm" className="float-right -mt-1" />
        <h2 id="live-site" className="text-base font-semibold">
          Live site
        </h2>
        <a href={address} target="_blank" className="mt-0.5 inline-flex max-w-full items-center gap-1 link">
          <span className="truncate">{address.replace(/^https?:\/\//, '')}</span>
          <ArrowUpRight className="size-3.5 shrink-0" />
        </a>
        <dl className="mt-5 grid gap-x-8 gap-y-4 sm:grid-cols-3">
          <Fact name="Last deployment" note={last?.liveAt && <Instant at={last.liveAt} />}>
            {last?.liveAt ? (
              <span>
                <Countdown at={last.liveAt} />, {pagesChanged(last)} by {last.initiator.name}
                {last.release && (
                  <>
                    , in <ReleaseLink {...last.release} className="wrap-anywhere" />
                  </>
                )}
              </span>
            ) : (
              'None yet'
            )}
          </Fact>
          {status ? (
            <Scheduler health={status.scheduler} paused={status.pause.paused} />
          ) : (
            <Fact name="Scheduler">
              <Skeleton className="w-24" />
            </Fact>
          )}
          {status && mayPublishAnywhere(desk) && (
            <Fact
              name="Waiting for a person"
              note={status.waiting > 0 && `Suspended, unapproved or ${status.pause.paused ? 'paused' : 'overdue'}`}
            >
              {status.waiting > 0 ? (
                <>
                  <Sign icon={CirclePause} className="text-warning" />
                  <Link href={`/w/${desk.workspace.slug}/queue`} className="link">
                    {plural(status.waiting, 'schedule')}
                  </Link>
                </>
              ) : (
                'Nothing'
              )}
            </Fact>
          )}
        </dl>
      </div>
      {desk.built && <LatestBuild />}
      {children}
    </Card>
  )
}

function pagesChanged({ pageCount, removals }: DeploymentView): string {
  if (removals === pageCount) return `${plural(removals, 'page')} removed`
  return (
    plural(pageCount - removals, 'page') + (removals > 0 ? ` live and ${removals.toLocaleString('en')} removed` : '')
  )
}

function Scheduler({ health, paused }: { health: SchedulerHealth; paused: boolean }): ReactNode {
  const { ok, enabled, message, lastSweepAt } = health
  const running = ok && enabled
  if (running && paused) {
    return (
      <Fact name="Scheduler" note="Changes by hand still go out">
        <Sign icon={STATES.paused.icon} className="text-warning" />
        {STATES.paused.label}
      </Fact>
    )
  }
  return (
    <Fact
      name="Scheduler"
      note={
        running && lastSweepAt ? (
          <>
            Last checked <Countdown at={lastSweepAt} />
          </>
        ) : (
          message
        )
      }
    >
      <Sign icon={running ? CircleCheck : CircleAlert} className={running ? 'text-success' : 'text-danger'} />
      {running ? 'Running' : enabled ? 'Needs attention' : 'Turned off'}
    </Fact>
  )
}

function Sign({ icon: Icon, className }: { icon: LucideIcon; className: string }): ReactNode {
  return <Icon className={cn('size-4 shrink-0', className)} />
}
