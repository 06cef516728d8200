import { log } from '@/lib/platform/log'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { asInitiator } from '@/lib/publishing/deployments/cohorts'
import { countPages } from '@/lib/publishing/deployments/page-counts'
import { countDeployments, publishCohort } from '@/lib/publishing/deployments/publish-cohort'
import type { CohortWrite, Committed } from './commit-group'
import type { CohortPlan, Job } from './job'
import { LARGEST_SHARING_COHORT } from './lead'
import { commitInLine } from './lines'

/** Writes a cohort, and has the database commit it on its instant. */
export async function commitCohort(
  job: Job,
  plan: CohortPlan,
  attempt: Attempt,
  targetIds: string[],
): Promise<Committed> {
  const { ctx } = job
  const { cohort, readyAt } = plan

  const write: CohortWrite['write'] = async (tx, at) => {
    const began = performance.now()
    const written = await publishCohort(tx, asInitiator(ctx, cohort), attempt, targetIds, at)
    return {
      deploymentIds: await countDeployments(tx, written),
      pages: [...written.deployments.values()].reduce((sum, counts) => sum + countPages(counts), 0),
      // Even a takedown that finds no page must wait, or one that is published before its instant would stay up.
      mustWait: written.taken > 0,
      writeMs: Math.round(performance.now() - began),
    }
  }
  // A cohort that has failed before may well fail again.
  const shares = targetIds.length <= LARGEST_SHARING_COHORT && cohort.attempts === 0
  const { expectedAt, plannedAt } = cohort
  const committed = await commitInLine({ job, attempt, readyAt, expectedAt, size: targetIds.length, write }, shares)

  const { pages, writeMs, lateMs } = committed
  const event = {
    workspace: ctx.workspace.slug,
    deploymentId: attempt.deploymentId,
    plannedAt,
    attempt: attempt.number,
  }
  log.info(
    { ...event, pages, ...(pages > 0 && { writeMs, lateMs }) },
    pages > 0 ? 'deployment live' : 'deployment superseded',
  )
  return committed
}
