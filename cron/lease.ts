import { isLostLease } from '@/lib/platform/db/errors'
import { JIT_OFF } from '@/lib/platform/db/jit'
import { REQUIRE_RELEASE } from '@/lib/platform/db/schema-version'
import { jsonb, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'

export class LeaseLost extends Error {
  override readonly name = 'LeaseLost'
  override readonly message = 'Another worker has taken over this workspace.'
}

/** Gives a `LeaseLost` if that is what the database raised, and any other error as it is. */
export function asLeaseLost(error: unknown): unknown {
  return isLostLease(error) ? new LeaseLost() : error
}

/** Select-list items that keep an operator's limits from ending the later statements of a transaction as they wait. */
export const OUTLAST_WORKER = sql`
  set_config('statement_timeout', '0', TRUE), set_config('client_connection_check_interval', '0', TRUE)`

/** What becomes of the lease when a transaction under it commits. */
export type LeaseAfterCommit = 'keep' | { holdPast: Date }

/** The right to run one job in one workspace. It renews itself until it is released. */
export interface Lease {
  /** The lease as the database's functions take it. */
  row: { workspace_id: string; holder: string; token: number }
  /** How long its transactions wait for a lock. */
  lockMs: number
  /** Runs a transaction that commits only if the lease is still held. `now` is the database's clock at its start. */
  transaction: <Result>(
    afterwards: LeaseAfterCommit,
    work: (tx: Queryable, now: Date) => Promise<Result>,
  ) => Promise<Result>
  /** Begins the lease's part of a transaction that ends with `releaseLeasesAt`. Gives the database's clock. */
  enter: (tx: Queryable, lockMs?: number) => Promise<Date>
  /** Returns once the database's own clock has reached the instant. */
  waitFor: (tx: Queryable, instant: Date) => Promise<void>
  /** Notes that `releaseLeasesAt` has committed. */
  noteReleased: () => void
  release: () => Promise<void>
}

/**
 * An expression that waits for an instant by the database's own clock, which is what makes a cohort never early. It then
 * releases the leases, and gives the time. It fails as soon as one of them is lost.
 */
export function releaseLeasesAt(instant: Date | null, leases: Lease[]): Sql {
  return sql`release_leases_at(${instant}::timestamp, ${jsonb(leases.map(({ row }) => row))})`
}

/** Takes a workspace's lease, unless another holder has it. A holder may retake its own, as after a lost connection. */
export async function acquireLease(runtime: Runtime, workspaceId: string, holder: string): Promise<Lease | null> {
  const { db, settings } = runtime
  const termMs = settings.leaseSeconds * 1000
  const term = sql`${termMs} * interval '1 ms'`

  const [taken] = await db.sweep.$queryRaw<{ token: number }[]>`
    INSERT INTO leases (workspace_id, holder, token, expires_at)
    SELECT ${workspaceId}::uuid, ${holder}::uuid, 1, utc_now() + ${term} WHERE ${REQUIRE_RELEASE}
    ON CONFLICT (workspace_id) DO UPDATE SET holder = excluded.holder, token = leases.token + 1, expires_at = excluded.expires_at
      WHERE leases.expires_at <= utc_now() OR leases.holder = excluded.holder
    RETURNING token`
  if (!taken) return null

  const ours = sql`workspace_id = ${workspaceId}::uuid AND holder = ${holder}::uuid AND token = ${taken.token}`
  const update = (on: Queryable, change: Sql): Promise<number> =>
    on.$executeRaw`UPDATE leases SET ${change} WHERE ${ours}`
  // The token moves on, so that a renewal still on its way cannot bring the lease back.
  const released = sql`expires_at = utc_now(), token = token + 1`
  const renewed = sql`expires_at = greatest(expires_at, utc_now() + ${term})`
  const heldPast = (instant: Date): Sql =>
    sql`expires_at = greatest(expires_at, utc_now() + ${term}, ${instant}::timestamp + ${term} / 3)`

  let held = true
  const renewal = setInterval(() => {
    update(db.sweep, renewed).catch((err: unknown) => log.warn({ err, workspaceId }, 'lease not renewed'))
  }, termMs / 3)

  const row = { workspace_id: workspaceId, holder, token: taken.token }
  const idleMs = db.embedded ? 0 : termMs
  const lockMs = 2 * idleMs

  return {
    row,
    lockMs,
    enter: (tx, shorterLockMs = lockMs) => prepareSession(tx, ours, idleMs, shorterLockMs),
    transaction: (afterwards, work) =>
      db.sweep.$transaction(async (tx) => {
        const result = await work(tx, await prepareSession(tx, ours, idleMs, lockMs))
        if ((await update(tx, afterwards === 'keep' ? renewed : heldPast(afterwards.holdPast))) === 0)
          throw new LeaseLost()
        return result
      }),
    async waitFor(tx, instant) {
      await tx.$executeRaw`SELECT ${OUTLAST_WORKER}`
      await tx.$executeRaw`SELECT wait_for_instant(${instant}::timestamp, ${jsonb([row])})`.catch((error: unknown) => {
        throw asLeaseLost(error)
      })
    },
    noteReleased: () => void (held = false),
    async release() {
      clearInterval(renewal)
      if (held) await update(db.sweep, released)
    },
  }
}

/**
 * Checks the lease, sets a transaction's time limits and gives the database's clock. The idle limit takes a stalled
 * worker's locks away with its lease. The lock limit is longer, so a job outwaits such a worker but fails on any other
 * lock, where it would keep its lease and its lane for ever. JIT only slows a statement that runs once.
 */
async function prepareSession(tx: Queryable, ours: Sql, idleMs: number, lockMs: number): Promise<Date> {
  const [session] = await tx.$queryRaw<{ now: Date }[]>`
    SELECT utc_now() AS now, ${JIT_OFF} AS jit, ${REQUIRE_RELEASE},
      set_config('idle_in_transaction_session_timeout', ${String(idleMs)}, TRUE) AS idle,
      set_config('lock_timeout', ${String(lockMs)}, TRUE) AS lock
    FROM leases WHERE ${ours}`
  if (!session) throw new LeaseLost()
  return session.now
}
