import { checkSession } from '@/lib/platform/db/check-session'
import { describeMissingMigrations } from '@/lib/platform/db/schema-version'
import { log } from '@/lib/platform/log'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { findNextCohorts, QUICK_RETRY_MS, type NextCohort } from '@/lib/publishing/deployments/cohorts'
import { recordSweep } from '@/lib/publishing/deployments/scheduler-health'
import { supersedeAbandoned } from '@/lib/publishing/deployments/transitions'
import { Dispatcher } from './dispatcher'
import type { Tally } from './job'
import { startBackgroundTasks } from './run-background-tasks'
import type { SiteLoops } from './sites/site-loops'
import { POLL_MS } from './wait'

const UPKEEP_EVERY_MS = 10_000

/** A call lives for 300 s on Vercel, and must have time left to publish the last slot that it waited for. */
const LONGEST_CALL_LOOKAHEAD_SECONDS = 240

const NO_SITES: SiteLoops = { isCaughtUp: () => true, isDone: () => true, close: () => Promise.resolve() }

export interface SweepOptions {
  /**
   * A `ticker`'s horizon moves with the clock, and it never ends. A `call` ends when the slots within its horizon are
   * out. So does a `wake`, which an editor's request started, and so is no sign that the scheduler is alive.
   */
  kind: 'ticker' | 'call' | 'wake'
  /** Stops the sweep gracefully. */
  signal: AbortSignal
  /** Told once, when what was due at the start has gone out, has failed, or is in another worker's hands. */
  onCaughtUp?: (tally: Tally) => void
}

/** Publishes what is due, and each coming slot on its instant. Any number may run at once, and be killed at any line. */
export async function sweep(runtime: Runtime, { kind, signal, onCaughtUp }: SweepOptions): Promise<Tally> {
  await requireFitToSweep(runtime)
  const { db, settings, config } = runtime
  const lookaheadMs =
    1000 * Math.min(settings.lookaheadSeconds, kind === 'ticker' ? Infinity : LONGEST_CALL_LOOKAHEAD_SECONDS)
  const readClock = clockWithUpkeep(runtime, kind !== 'wake')
  const startedAt = await readClock()
  const endsAt = performance.now() + (kind === 'ticker' ? Infinity : lookaheadMs)
  const worker = { runtime, holder: crypto.randomUUID(), signal }
  const jobs = new Dispatcher(worker)
  let sites = NO_SITES
  if (Object.keys(config.sites).length > 0) {
    // Imported late, so that git takes no memory where there is no built site.
    const { startSiteLoops } = await import('./sites/site-loops')
    sites = startSiteLoops({ ...worker, tally: jobs.tally, endsAt }, jobs.wake)
  }

  const wasDue = (next: NextCohort): boolean => next.dueAt.getTime() <= startedAt && next.readyInMs <= QUICK_RETRY_MS

  async function findWork(): Promise<NextCohort[]> {
    const now = await readClock()
    if (!config.scheduledPublication.enabled) return []
    const horizon = new Date((kind === 'ticker' ? now : startedAt) + lookaheadMs)
    return findNextCohorts(db.sweep, horizon, { except: Object.keys(config.sites) })
  }

  let closeTasks: (() => Promise<void>) | undefined
  try {
    while (!signal.aborted) {
      const wasRunning = [...jobs.running.values()]
      const cohorts = await findWork().catch((err: unknown) => {
        if (onCaughtUp || performance.now() > endsAt) throw err
        log.error({ err }, 'sweep could not read the queue')
        return null
      })
      const wait = cohorts ? jobs.dispatch(cohorts) : POLL_MS

      // A job that ended during that query may have left work that it did not see, so it counts as running.
      const mine = [...wasRunning, ...(cohorts ?? [])].filter((next) => jobs.isWorthWaitingFor(next))
      const isCaughtUp = !mine.some(wasDue)
      if (onCaughtUp && isCaughtUp && sites.isCaughtUp()) {
        onCaughtUp({ ...jobs.tally })
        onCaughtUp = undefined
      }
      // Background tasks start no sooner, or they would slow the answer, and report as overdue what is about to go out.
      if (isCaughtUp && !onCaughtUp) closeTasks ??= startBackgroundTasks(runtime, signal)
      // Until its horizon, a call stays for other workers' slots too, in case one of them dies.
      const isDone = mine.length === 0 && (cohorts?.length === 0 || performance.now() > endsAt)
      if (kind !== 'ticker' && isDone && sites.isDone()) break
      await jobs.rest(wait)
    }
  } finally {
    await Promise.all([jobs.close(), sites.close()])
    await closeTasks?.()
  }
  return jobs.tally
}

/**
 * Returns a reader of the database's clock. Every so often it also checks the session, closes abandoned deployments and
 * records a heartbeat.
 */
function clockWithUpkeep({ db, config }: Runtime, recordsHeartbeat: boolean): () => Promise<number> {
  let last = { at: -Infinity, databaseTime: 0 }
  return async () => {
    if (performance.now() - last.at > UPKEEP_EVERY_MS) {
      const checked = { databaseTime: (await checkSession(db.sweep)).getTime(), at: performance.now() }
      await Promise.all([
        supersedeAbandoned(db.sweep, Object.keys(config.sites)),
        recordsHeartbeat && recordSweep(db.sweep),
      ])
      last = checked
      return last.databaseTime
    }
    return last.databaseTime + performance.now() - last.at
  }
}

/** Refuses a Vercel preview, which may share production's database, and a release ahead of its schema, which would fail every page. */
async function requireFitToSweep({ settings, db }: Runtime): Promise<void> {
  if (settings.isVercelPreview) throw new Refusal('CONFLICT', 'A preview deployment never sweeps. Call production.')
  const missing = await describeMissingMigrations(db.client)
  if (missing) throw new Refusal('CONFLICT', missing)
}
