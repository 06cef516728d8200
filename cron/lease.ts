import { JIT_OFF } from '@/lib/platform/db/jit'
import { REQUIRE_RELEASE } from '@/lib/platform/db/schema-version'
import { sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'

export class LeaseLost extends Error {
  override readonly name = 'LeaseLost'
  override readonly message = 'Another worker has taken over this workspace.'
}

/** What becomes of the lease when a transaction under it commits. */
export type LeaseAfterCommit = 'release' | 'keep' | { holdPast: Date }

/** The right to run one job in one workspace. It renews itself until it is released. */
export interface Lease {
  /** Runs a transaction that commits only if the lease is still held. `now` is the database's clock at its start. */
  transaction: <Result>(
    afterwards: LeaseAfterCommit,
    work: (tx: Queryable, now: Date) => Promise<Result>,
  ) => Promise<Result>
  release: () => Promise<void>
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

  return {
    async transaction(afterwards, work) {
      const result = await db.sweep.$transaction(async (tx) => {
        const result = await work(tx, await prepareSession(tx, ours, db.embedded ? 0 : termMs))
        const fenced = await update(
          tx,
          typeof afterwards === 'string'
            ? { release: released, keep: renewed }[afterwards]
            : heldPast(afterwards.holdPast),
        )
        if (fenced === 0) throw new LeaseLost()
        return result
      })
      if (afterwards === 'release') held = false
      return result
    },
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
async function prepareSession(tx: Queryable, ours: Sql, termMs: number): Promise<Date> {
  const [session] = await tx.$queryRaw<{ now: Date }[]>`
    SELECT utc_now() AS now, ${JIT_OFF} AS jit, ${REQUIRE_RELEASE},
      set_config('idle_in_transaction_session_timeout', ${String(termMs)}, TRUE) AS idle,
      set_config('lock_timeout', ${String(2 * termMs)}, TRUE) AS lock
    FROM leases WHERE ${ours}`
  if (!session) throw new LeaseLost()
  return session.now
}
