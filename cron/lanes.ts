import pLimit, { type LimitFunction } from 'p-limit'
import { POOL_SIZE, type Database } from '@/lib/platform/db/database'
import type { Job } from './job'
import { writeLeadMs } from './lead'
import { sleepUntil } from './wait'

/** Connections left for leases and planning, which must go on while every lane is busy. */
const SPARE_CONNECTIONS = 2

/** How the sweep's pool is shared between cohorts' transactions. */
export interface Lanes {
  /** For cohorts that are written ahead, which keep their connection until the instant. */
  ahead: LimitFunction | null
  /** For cohorts that start at the instant, first come first served. They never wait behind a later slot. */
  due: LimitFunction
}

const all = new WeakMap<Database, Lanes>()

export function lanesOf(db: Database): Lanes {
  const width = (POOL_SIZE.sweep - SPARE_CONNECTIONS) / 2
  const lanes =
    all.get(db) ?? (db.embedded ? { ahead: null, due: pLimit(1) } : { ahead: pLimit(width), due: pLimit(width) })
  all.set(db, lanes)
  return lanes
}

/** Whether this process is writing a cohort, to which its background tasks then give way. */
export function isPublishing(db: Database): boolean {
  const { ahead, due } = lanesOf(db)
  return due.activeCount + (ahead?.activeCount ?? 0) > 0
}

export function freeLanesAhead(db: Database): number {
  const { ahead } = lanesOf(db)
  return ahead ? ahead.concurrency - ahead.activeCount - ahead.pendingCount : 0
}

/** Starts a build's transaction ahead of its instant, or at the instant when no lane is free. */
export async function inLane<Result>(
  job: Job,
  readyAt: number,
  size: number,
  commit: () => Promise<Result>,
): Promise<Result> {
  const { ahead, due } = lanesOf(job.ctx.db)
  await sleepUntil(readyAt, () => writeLeadMs(job.ctx, size), job.signal)
  const isComing = readyAt > performance.now()
  if (isComing && ahead && freeLanesAhead(job.ctx.db) > 0) return ahead(commit)

  await sleepUntil(readyAt, () => 0, job.signal)
  return due(commit)
}
