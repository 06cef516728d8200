import { isInterruption, type Tally } from '@/cron/job'
import { openLeadMs } from '@/cron/lead'
import { acquireLease } from '@/cron/lease'
import type { Worker } from '@/cron/run-job'
import { POLL_MS, sleepUnlessAborted } from '@/cron/wait'
import { enterAsSystem } from '@/lib/identity/access/context'
import type { SiteConfig } from '@/lib/platform/config/site-config'
import { log } from '@/lib/platform/log'
import { runAfterHooksOnDeployment } from '@/lib/publishing/deployments/cohort-hooks'
import { QUICK_RETRY_MS } from '@/lib/publishing/deployments/cohorts'
import { supersedeBuild } from '@/lib/publishing/sites/builds'
import { nextStep, type NextStep } from '@/lib/publishing/sites/next-step'
import { isBehind, openBuild, queueCatchUp } from '@/lib/publishing/sites/open-build'
import type { BuiltSiteContext } from '@/lib/publishing/sites/site-state'
import { activateBuild, pruneSite } from './activate-build'
import { decideBuild } from './decide-build'
import { planBuild, prepareBuild } from './prepare-build'
import type { BuiltSiteJob } from './site-job'

/** A cron call answers after this long, though a build that is due may still be running. */
const PATIENCE_MS = 20_000

/** How often a site is compared with its last build, which reads every live page. */
const COMPARE_EVERY_MS = 30_000
const ERROR_PAUSE_MS = 5_000

/** Time to take the lease, before a decision's own lead. */
const MARGIN_MS = 300

interface SiteWorker extends Worker {
  tally: Tally
  /** When the slots that this sweep waits for end, on `performance.now()`'s clock. */
  endsAt: number
  /** Told whenever nothing that is due is left for this sweep to do. */
  onCaughtUp: () => void
}

export interface SiteLoops {
  isCaughtUp: () => boolean
  isDone: () => boolean
  /** Stops every site's loop gracefully, and waits for them. */
  close: () => Promise<void>
}

/** Starts the loop of every built site, beside a sweep's other work. `wake` is called when `isCaughtUp` or `isDone` may have changed. */
export function startSiteLoops(worker: Omit<SiteWorker, 'onCaughtUp'>, wake: () => void): SiteLoops {
  const { config } = worker.runtime
  const sites = config.scheduledPublication.enabled ? Object.entries(config.sites) : []
  const answerBy = performance.now() + PATIENCE_MS
  const stop = new AbortController()
  const signal = sites.length > 0 ? AbortSignal.any([worker.signal, stop.signal]) : stop.signal
  const behind = new Set(sites.map(([slug]) => slug))
  const running = new Set(behind)

  const loops = sites.map(async ([slug, site]) => {
    const onCaughtUp = (): void => void (behind.delete(slug) && wake())
    await runSiteLoop({ ...worker, signal, onCaughtUp }, slug, site)
    running.delete(slug)
    wake()
  })
  return {
    isCaughtUp: () => behind.size === 0 || performance.now() > answerBy,
    isDone: () => running.size === 0,
    async close() {
      stop.abort()
      await Promise.all(loops)
    },
  }
}

/** Takes one built site's steps as they come due. Each site has a loop of its own, so a slow build delays no other. */
async function runSiteLoop(worker: SiteWorker, slug: string, site: SiteConfig): Promise<void> {
  const { runtime, signal, endsAt, onCaughtUp } = worker
  const afterHooks = new Set<Promise<void>>()
  let comparedAt = -Infinity
  let hasWarned = false

  /** Takes a step if one is due. Gives the milliseconds until the next look, or null if this sweep has nothing to wait for. */
  async function advanceSite(): Promise<number | null> {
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
      if (await underLease(worker, ctx, (job) => takeStep(job, horizonMs, afterHooks))) return 0
      return performance.now() > endsAt ? null : POLL_MS
    }
    if (performance.now() - comparedAt > COMPARE_EVERY_MS && step?.kind !== 'decide') {
      comparedAt = performance.now()
      const catchUp = ({ lease }: BuiltSiteJob): Promise<void> =>
        lease.transaction('keep', (tx) => queueCatchUp(tx, ctx))
      if ((await isBehind(runtime.db.sweep, ctx)) && (await underLease(worker, ctx, catchUp))) return 0
    }
    if (!step || step.inMs > Math.max(horizonMs, QUICK_RETRY_MS)) return null
    if (step.kind === 'decide' && step.inMs > horizonMs) return null
    return Math.min(startsIn(ctx, step), POLL_MS)
  }

  while (!signal.aborted) {
    const wait = await advanceSite().catch((err: unknown) => {
      if (!isInterruption(err, signal)) log.error({ err, workspace: slug }, 'job failed')
      return performance.now() > endsAt ? null : ERROR_PAUSE_MS
    })
    if (wait !== 0) onCaughtUp()
    if (wait === null && endsAt < Infinity) break
    await sleepUnlessAborted(wait ?? POLL_MS, signal)
  }
  await Promise.all(afterHooks)
}

function startsIn(ctx: BuiltSiteContext, step: NextStep): number {
  return step.inMs - (step.kind === 'decide' ? openLeadMs(ctx, step.build.targetIds.length, 0) + MARGIN_MS : 0)
}

/** Does work under the workspace's lease. False if another worker has it. */
async function underLease(
  worker: SiteWorker,
  ctx: BuiltSiteContext,
  work: (job: BuiltSiteJob) => Promise<void>,
): Promise<boolean> {
  const { runtime, holder, signal, tally } = worker
  const lease = await acquireLease(runtime, ctx.workspace.id, holder)
  if (!lease) return false
  await work({ ctx, lease, signal, tally }).finally(lease.release)
  return true
}

/** Takes a site's next step. It is read again, since another worker may have taken it before this one got the lease. */
async function takeStep(job: BuiltSiteJob, horizonMs: number, afterHooks: Set<Promise<void>>): Promise<void> {
  const { ctx, lease } = job
  const step = await nextStep(ctx, horizonMs)
  if (!step || startsIn(ctx, step) > 0) return
  if (step.kind === 'plan') return planBuild(job, step.cohort)
  if (step.kind === 'follow') return lease.transaction('keep', (tx) => openBuild(tx, ctx))
  if (step.kind === 'prepare') return prepareBuild(job, step.build)
  if (step.kind === 'supersede') {
    await lease.transaction('keep', (tx) => supersedeBuild(tx, step.build, step.why))
    return pruneSite(job)
  }

  const decided = step.kind === 'decide' ? await decideBuild(job, step.build, step.inMs) : step.build
  for (const deploymentId of decided ? await activateBuild(job, decided) : []) {
    const running = runAfterHooksOnDeployment(ctx.db.sweep, ctx, deploymentId)
      .catch((err: unknown) => log.error({ err, workspaceId: ctx.workspace.id }, 'after hooks not run'))
      .finally(() => afterHooks.delete(running))
    afterHooks.add(running)
  }
  await pruneSite(job)
}
