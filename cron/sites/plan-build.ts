import { fixCohort, vetCohort } from '@/cron/plan-cohort'
import { openCohort } from '@/cron/run-job'
import type { NextCohort } from '@/lib/publishing/deployments/cohorts'
import { openBuild } from '@/lib/publishing/sites/open-build'
import type { SiteJob } from './site-job'

/** Fixes a slot's pages, asks the before hook about each, and opens the build of those that pass. */
export async function planBuild(job: SiteJob, next: NextCohort): Promise<void> {
  const { ctx, lease } = job
  const cohort = await fixCohort(job, next)
  if (!cohort) return
  const objections = await vetCohort(job, cohort)

  const { attempt, passed, failed } = await openCohort(job, { cohort, objections }, 'keep')
  job.tally.failed += failed
  if (passed.length === 0) return
  await lease.transaction('keep', (tx) =>
    openBuild(tx, ctx, { attempt, targetIds: passed, expectedAt: cohort.expectedAt }),
  )
}
