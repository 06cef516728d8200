/**
 * On the embedded database's one session, a long transaction gives way to a slot. It says when the next slot is, which
 * nobody can change while it has the session. If it is still open then, the session rolls it back, and it runs again.
 */
import { queryOne, sql, type Queryable } from '@/lib/platform/db/sql'

/** The sweep needs the session for this long before an instant, to open the cohort's deployment. */
const BEFORE_SLOT_MS = 700

/** A slot that has waited for longer than this is not going out just now. */
const AFTER_SLOT_MS = 2_000

/** No transaction lasts until a slot that is further off. */
const HORIZON_MS = 600_000

const DEADLINE = /^-- give way in (\d+) ms$/

/** Tells the session when this transaction must give way. Gives the slot's moment on `performance.now()`'s clock. */
export async function offerToGiveWay(tx: Queryable): Promise<number | undefined> {
  const { inMs } = await queryOne<{ inMs: number | null }>(
    tx,
    sql`
      SELECT (extract(epoch FROM min(ready_at) - utc_now()) * 1000)::float8 AS "inMs" FROM schedules
      WHERE state = 'armed' AND ready_at > (SELECT utc_now() - ${AFTER_SLOT_MS} * interval '1 ms')`,
  )
  if (inMs === null || inMs > HORIZON_MS) return undefined
  const slot = performance.now() + inMs
  await tx.$executeRawUnsafe(`-- give way in ${Math.max(Math.round(inMs - BEFORE_SLOT_MS), 0)} ms`)
  return slot
}

/** The milliseconds after which a transaction gives way, if that is what this statement says. */
export function readOffer(statement: string | undefined): number | undefined {
  const ms = DEADLINE.exec(statement ?? '')?.[1]
  return ms === undefined ? undefined : Number(ms)
}
