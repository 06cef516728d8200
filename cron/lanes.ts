import pLimit, { type LimitFunction } from 'p-limit'
import { POOL_SIZE, type Database } from '@/lib/db/database'

/** Left for leases and planning, which must go on while every lane is busy. */
const SPARE_CONNECTIONS = 2

/** How the sweep's pool is shared between cohorts' transactions. */
export interface Lanes {
  /** For those written ahead, which keep their connection until the instant. */
  ahead: LimitFunction | null
  /** For those that start at the instant, first come first served. They never wait behind a later slot. */
  due: LimitFunction
}

/** On `globalThis`, because the ticker and the route are bundled apart and share the pool. */
const shared = globalThis as { presstimeLanes?: WeakMap<Database, Lanes> }

export function lanesOf(db: Database): Lanes {
  const all = (shared.presstimeLanes ??= new WeakMap<Database, Lanes>())
  const width = (POOL_SIZE.sweep - SPARE_CONNECTIONS) / 2
  const lanes =
    all.get(db) ?? (db.embedded ? { ahead: null, due: pLimit(1) } : { ahead: pLimit(width), due: pLimit(width) })
  all.set(db, lanes)
  return lanes
}

/** Whether this process is writing a cohort, to which its chores then give way. */
export function isPublishing(db: Database): boolean {
  const { ahead, due } = lanesOf(db)
  return due.activeCount + (ahead?.activeCount ?? 0) > 0
}
