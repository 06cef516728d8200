import { log } from '@/lib/platform/log'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { asInitiator } from '@/lib/publishing/deployments/cohorts'
import { countPages, setPageCounts } from '@/lib/publishing/deployments/page-counts'
import { publishCohort } from '@/lib/publishing/deployments/publish-cohort'
import { markLive, markSuperseded } from '@/lib/publishing/deployments/transitions'
import type { CohortPlan, Job } from './job'
import { inLane } from './lanes'
import { waitInDatabase } from './wait'

/** Writes a cohort, waits for its instant and commits. Gives how many pages it changed. */
export function commitCohort(job: Job, plan: CohortPlan, attempt: Attempt, targetIds: string[]): Promise<number> {
  return inLane(job, plan.readyAt, targetIds.length, () => writeAndCommit(job, plan, attempt, targetIds))
}

async function writeAndCommit(
  job: Job,
  { cohort }: CohortPlan,
  attempt: Attempt,
  targetIds: string[],
): Promise<number> {
  const { ctx, lease, signal } = job
  const { deploymentId, instant } = attempt
  const by = asInitiator(ctx, cohort)

  const outcome = await lease.transaction('release', async (tx, now) => {
    const began = performance.now()
    const { counts, taken } = await publishCohort(tx, by, attempt, targetIds, now > instant ? now : instant)
    const writeMs = Math.round(performance.now() - began)
    const pages = countPages(counts)
    if (pages > 0 && pages !== countPages(cohort.counts)) await setPageCounts(tx, deploymentId, counts)
    // Even a takedown that finds no page must wait, or one that is published before its instant would stay up.
    if (taken > 0 && now < instant) await waitInDatabase(tx, instant, signal)
    if (pages === 0) {
      await markSuperseded(tx, deploymentId)
      return { pages }
    }
    return { pages, writeMs, lateMs: await markLive(tx, ctx, deploymentId, cohort.expectedAt) }
  })

  const event = { workspace: ctx.workspace.slug, deploymentId, plannedAt: cohort.plannedAt, attempt: attempt.number }
  log.info({ ...event, ...outcome }, outcome.pages > 0 ? 'deployment live' : 'deployment superseded')
  return outcome.pages
}
