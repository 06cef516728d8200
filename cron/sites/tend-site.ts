import type { Tally } from '@/cron/job'
import { openLeadMs } from '@/cron/lead'
import { acquireLease } from '@/cron/lease'
import type { Worker } from '@/cron/run-job'
import { isInterruption } from '@/cron/setbacks'
import { pause, POLL_MS } from '@/cron/wait'
import { enterAsSystem } from '@/lib/identity/access/context'
import type { SiteConfig } from '@/lib/platform/config/site-config'
import { log } from '@/lib/platform/log'
import { announceDeployment } from '@/lib/publishing/deployments/cohort-hooks'
import { QUICK_RETRY_MS } from '@/lib/publishing/deployments/cohorts'
import { supersedeBuild } from '@/lib/publishing/sites/builds'
import { nextStep, type SiteStep } from '@/lib/publishing/sites/next-step'
import { isBehind, openBuild, queueCatchUp } from '@/lib/publishing/sites/open-build'
import type { SiteContext } from '@/lib/publishing/sites/site-state'
import { activateBuild, tidySite } from './activate-build'
import { decideBuild } from './decide-build'
import { planBuild } from './plan-build'
import { prepareBuild } from './prepare-build'
import type { SiteJob } from './site-job'

/** Comparing the whole site with its last build reads every live page. */
const COMPARE_EVERY_MS = 30_000
const ERROR_PAUSE_MS = 5_000

/** Time to take the lease, before a decision's own lead. */
const MARGIN_MS = 300

export interface Tending extends Worker {
  tally: Tally
  /** When the slots that this sweep waits for end, on `performance.now()`'s clock. */
  endsAt: number
  /** Told whenever nothing that is due is left for this sweep to do. */
  onCaughtUp: () => void
}

/** Takes one built site's steps as they come due. Each site has a loop of its own, so a slow build delays no other. */
export async function tendSite(tending: Tending, slug: string, site: SiteConfig): Promise<void> {
  const { runtime, signal, endsAt, onCaughtUp } = tending
  const afterHooks = new Set<Promise<void>>()
  let comparedAt = -Infinity
  let hasWarned = false

  /** Gives the milliseconds until it is worth looking again, or null if this sweep has nothing to wait for. */
  async function look(): Promise<number | null> {
    const workspace = await runtime.db.sweep.workspace.findUnique({ where: { slug }, select: { id: true } })
    if (!workspace) {
      if (!hasWarned) log.warn({ workspace: slug }, 'the config module names a site for no workspace')
      hasWarned = true
      return null
    }
    const ctx = { ...(await enterAsSystem(runtime, workspace.id)), site }
    const horizonMs = Math.max(Math.min(endsAt - performance.now(), runtime.settings.lookaheadSeconds * 1000), 0)
    const step = await nextStep(ctx, horizonMs)
    if (step && startsIn(ctx, step) <= 0) {
      if (await underLease(tending, ctx, (job) => takeStep(job, horizonMs, afterHooks))) return 0
      return performance.now() > endsAt ? null : POLL_MS
    }
    if (performance.now() - comparedAt > COMPARE_EVERY_MS && step?.kind !== 'decide') {
      comparedAt = performance.now()
      const catchUp = ({ lease }: SiteJob): Promise<void> => lease.transaction('keep', (tx) => queueCatchUp(tx, ctx))
      if ((await isBehind(runtime.db.sweep, ctx)) && (await underLease(tending, ctx, catchUp))) return 0
    }
    if (!step || step.inMs > Math.max(horizonMs, QUICK_RETRY_MS)) return null
    if (step.kind === 'decide' && step.inMs > horizonMs) return null
    return Math.min(startsIn(ctx, step), POLL_MS)
  }

  while (!signal.aborted) {
    const wait = await look().catch((err: unknown) => {
      if (!isInterruption(err, signal)) log.error({ err, workspace: slug }, 'job failed')
      return performance.now() > endsAt ? null : ERROR_PAUSE_MS
    })
    if (wait !== 0) onCaughtUp()
    if (wait === null && endsAt < Infinity) break
    await pause(wait ?? POLL_MS, signal)
  }
  await Promise.all(afterHooks)
}

function startsIn(ctx: SiteContext, step: SiteStep): number {
  return step.inMs - (step.kind === 'decide' ? openLeadMs(ctx, step.build.targetIds.length, 0) + MARGIN_MS : 0)
}

/** False if another worker has the workspace. */
async function underLease(tending: Tending, ctx: SiteContext, work: (job: SiteJob) => Promise<void>): Promise<boolean> {
  const { runtime, holder, signal, tally } = tending
  const lease = await acquireLease(runtime, ctx.workspace.id, holder)
  if (!lease) return false
  await work({ ctx, lease, signal, tally }).finally(lease.release)
  return true
}

/** The step is read again, since another worker may have taken it before this one got the lease. */
async function takeStep(job: SiteJob, horizonMs: number, afterHooks: Set<Promise<void>>): Promise<void> {
  const { ctx, lease } = job
  const step = await nextStep(ctx, horizonMs)
  if (!step || startsIn(ctx, step) > 0) return
  if (step.kind === 'plan') return planBuild(job, step.cohort)
  if (step.kind === 'follow') return lease.transaction('keep', (tx) => openBuild(tx, ctx))
  if (step.kind === 'prepare') return prepareBuild(job, step.build)
  if (step.kind === 'supersede') {
    await lease.transaction('keep', (tx) => supersedeBuild(tx, step.build, step.why))
    return tidySite(job)
  }

  const decided = step.kind === 'decide' ? await decideBuild(job, step.build, step.inMs) : step.build
  for (const deploymentId of decided ? await activateBuild(job, decided) : []) {
    const announced = announceDeployment(ctx.db.sweep, ctx, deploymentId)
      .catch((err: unknown) => log.error({ err, workspaceId: ctx.workspace.id }, 'after hooks not run'))
      .finally(() => afterHooks.delete(announced))
    afterHooks.add(announced)
  }
  await tidySite(job)
}
