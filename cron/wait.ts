import { setTimeout as sleep } from 'node:timers/promises'
import { queryOne, sql, type Queryable } from '@/lib/platform/db/sql'

/** How often a sweep looks for new work, and so how soon it notices a slot that any instance has armed. */
export const POLL_MS = 500

/** A stopping server still publishes a slot that is this near, rather than make it late. */
const FINISH_WITHIN_MS = 5_000

/** Throws if the server is stopping and the instant is too far off to wait for. */
function giveUpIfStopping(signal: AbortSignal, msToInstant: number): void {
  if (msToInstant > FINISH_WITHIN_MS) signal.throwIfAborted()
}

/** Waits without a connection until `leadMs` before a moment on `performance.now()`'s clock. */
export async function sleepUntil(moment: number, leadMs: number, signal: AbortSignal): Promise<void> {
  for (let left = moment - performance.now(); left > leadMs; left = moment - performance.now()) {
    giveUpIfStopping(signal, left)
    await sleep(Math.min(left - leadMs, POLL_MS))
  }
}

/** Returns once the database's own clock has reached the instant. This is what makes a cohort never early. */
export async function waitInDatabase(tx: Queryable, instant: Date, signal: AbortSignal): Promise<void> {
  const left = sql`extract(epoch FROM ${instant}::timestamp - utc_now())::float8`
  for (;;) {
    const { seconds } = await queryOne<{ seconds: number }>(
      tx,
      sql`SELECT ${left} AS seconds FROM pg_sleep(least(${left}, ${POLL_MS / 1000}::float8))`,
    )
    if (seconds <= 0) return
    giveUpIfStopping(signal, seconds * 1000)
  }
}

/** Waits for a while, or until the signal. */
export function sleepUnlessAborted(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch((error: unknown) => {
    if (!signal.aborted) throw error
  })
}
