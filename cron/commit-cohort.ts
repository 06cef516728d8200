import { log } from '@/lib/platform/log'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { asInitiator } from '@/lib/publishing/deployments/cohorts'
import { countPages } from '@/lib/publishing/deployments/page-counts'
import { countDeployments, publishCohort } from '@/lib/publishing/deployments/publish-cohort'
import { markLive } from '@/lib/publishing/deployments/transitions'
import type { CohortPlan, Job } from './job'
import { inLane } from './lanes'
import { waitInDatabase } from './wait'

export interface Committed {
  pages: number
  /** The deployments that went live: the cohort's own, and one for each further release in it. */
  deploymentIds: string[]
}

/** Writes a cohort, waits for its instant and commits. */
export function commitCohort(job: Job, plan: CohortPlan, attempt: Attempt, targetIds: string[]): Promise<Committed> {
  return inLane(job, plan.readyAt, targetIds.length, () => writeAndCommit(job, plan, attempt, targetIds))
}

async function writeAndCommit(
  job: Job,
  { cohort }: CohortPlan,
  attempt: Attempt,
  targetIds: string[],
): Promise<Committed> {
  const { ctx, lease, signal } = job
  const { deploymentId, instant } = attempt
  const by = asInitiator(ctx, cohort)

  const { deploymentIds, ...outcome } = await lease.transaction('release', async (tx, now) => {
    const began = performance.now()
    const written = await publishCohort(tx, by, attempt, targetIds, now > instant ? now : instant)
    const deploymentIds = await countDeployments(tx, written)
    const writeMs = Math.round(performance.now() - began)
    const pages = [...written.deployments.values()].reduce((sum, counts) => sum + countPages(counts), 0)
    // Even a takedown that finds no page must wait, or one that is published before its instant would stay up.
    if (written.taken > 0 && now < instant) await waitInDatabase(tx, instant, signal)
    let lateMs: number | undefined
    for (const id of deploymentIds) lateMs = await markLive(tx, ctx, id, cohort.expectedAt)
    return { deploymentIds, pages, ...(pages > 0 && { writeMs, lateMs }) }
  })

  const event = { workspace: ctx.workspace.slug, deploymentId, plannedAt: cohort.plannedAt, attempt: attempt.number }
  log.info({ ...event, ...outcome }, outcome.pages > 0 ? 'deployment live' : 'deployment superseded')
  return { pages: outcome.pages, deploymentIds }
}
