import { log } from '@/lib/platform/log'
import type { NextCohort } from '@/lib/publishing/deployments/cohorts'
import type { Tally } from './job'
import { crowdingMs, jobLeadMs } from './lead'
import { runJob, type Worker } from './run-job'
import { POLL_MS, sleepUnlessAborted } from './wait'

/** With more jobs than this under way, planning again as each one ends would only slow the others. */
const FEW_JOBS = 8

/** After this many jobs in a row that could not even record their failure, a workspace is tried only now and then. */
const QUICK_ERRORS = 3
const STUCK_PAUSE_MS = 10_000

/** Starts each workspace's job when its lead begins, one per workspace, and counts their pages. */
export class Dispatcher {
  readonly tally: Tally = { published: 0, failed: 0 }
  /** By workspace id. */
  readonly running = new Map<string, NextCohort>()
  private readonly unfinished = new Set<Promise<void>>()
  /** By workspace id. `until` is on `performance.now()`'s clock. */
  private readonly errors = new Map<string, { count: number; until: number }>()
  private alarm = new AbortController()

  constructor(private readonly worker: Worker) {
    worker.signal.addEventListener('abort', this.wake)
  }

  /** Whether a call should wait for this cohort: no other worker has it, and its jobs are getting somewhere. */
  isWorthWaitingFor(next: NextCohort): boolean {
    return !this.isLeasedElsewhere(next) && (this.errors.get(next.workspaceId)?.count ?? 0) < QUICK_ERRORS
  }

  /** Starts the jobs whose time has come, and returns the milliseconds until it is worth looking again. */
  dispatch(cohorts: NextCohort[]): number {
    const crowds = new Map<number, number>()
    for (const { readyAt, size } of cohorts)
      crowds.set(readyAt.getTime(), (crowds.get(readyAt.getTime()) ?? 0) + crowdingMs(size))

    let wait = POLL_MS
    for (const next of cohorts) {
      if (this.running.has(next.workspaceId) || this.isLeasedElsewhere(next)) continue
      if ((this.errors.get(next.workspaceId)?.until ?? 0) > performance.now()) continue
      const crowdMs = (crowds.get(next.readyAt.getTime()) ?? 0) - crowdingMs(next.size)
      const startsIn = next.readyInMs - jobLeadMs(this.worker.runtime, next, crowdMs)
      if (startsIn > 0) wait = Math.min(wait, startsIn)
      else this.start(next, crowdMs)
    }
    return wait
  }

  /** Waits for `ms`, or until a job ends, since that workspace's next slot may be near. */
  async rest(ms: number): Promise<void> {
    await sleepUnlessAborted(ms, this.alarm.signal)
    this.alarm = new AbortController()
  }

  /** Waits for every job and its after hooks. */
  async close(): Promise<void> {
    this.worker.signal.removeEventListener('abort', this.wake)
    await Promise.all(this.unfinished)
  }

  /** Cuts `rest` short. */
  readonly wake = (): void => this.alarm.abort()

  private isLeasedElsewhere({ leasedBy }: NextCohort): boolean {
    return leasedBy !== null && leasedBy !== this.worker.holder
  }

  private start(next: NextCohort, crowdMs: number): void {
    this.running.set(next.workspaceId, next)
    const job = this.run(next, crowdMs).finally(() => this.unfinished.delete(job))
    this.unfinished.add(job)
  }

  private async run(next: NextCohort, crowdMs: number): Promise<void> {
    const { workspaceId } = next
    const result = await runJob(this.worker, next, crowdMs).catch((err: unknown) => {
      log.error({ err, workspaceId }, 'job failed')
      return undefined
    })
    if (result) this.errors.delete(workspaceId)
    else this.countError(next)
    this.tally.published += result?.published ?? 0
    this.tally.failed += result?.failed ?? 0
    this.running.delete(workspaceId)
    if (this.running.size < FEW_JOBS) this.wake()
    await result?.runAfterHooks?.().catch((err: unknown) => log.error({ err, workspaceId }, 'after hooks not run'))
  }

  private countError({ workspaceId, size }: NextCohort): void {
    const count = (this.errors.get(workspaceId)?.count ?? 0) + 1
    this.errors.set(workspaceId, {
      count,
      until: performance.now() + (count < QUICK_ERRORS ? POLL_MS : STUCK_PAUSE_MS),
    })
    if (count === QUICK_ERRORS) this.tally.failed += size
  }
}
