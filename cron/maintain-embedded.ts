import { findMaintenance } from '@/lib/platform/db/embedded/maintenance'
import { queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import { sleepUnlessAborted } from './wait'

const LOOK_EVERY_MS = 3_000

/** No task runs this near to a slot, before or after. */
const MARGIN_MS = 5_000

/** The pause after a failure. On a full disk, trying again at once would only fill the log. */
const AFTER_FAILURE_MS = 30_000

interface Maintained {
  db: Queryable
  /** A backup is copying the database's files. */
  isCopying: () => boolean
}

/** Keeps the embedded database's space in use and its statistics fresh, until `signal`. */
export async function maintainEmbedded(database: Maintained, signal: AbortSignal): Promise<void> {
  for (let waitMs = LOOK_EVERY_MS; ;) {
    await sleepUnlessAborted(waitMs, signal)
    if (signal.aborted) return
    waitMs = await maintainOnce(database, signal).then(
      () => LOOK_EVERY_MS,
      (err: unknown) => {
        if (!signal.aborted) log.warn({ err }, 'embedded database not maintained')
        return AFTER_FAILURE_MS
      },
    )
  }
}

/** Runs each task that is due and would end well before the next slot. */
export async function maintainOnce({ db, isCopying }: Maintained, signal?: AbortSignal): Promise<void> {
  for (const { statements, longestMs } of await findMaintenance(db)) {
    if (await isSlotNear(db, longestMs)) continue
    for (const statement of statements) {
      if (signal?.aborted || isCopying()) return
      await db.$executeRawUnsafe(statement)
    }
  }
}

/** Whether a slot comes due before a task would end, or a job has just run. A released lease keeps the time of its job's end. */
async function isSlotNear(db: Queryable, taskMs: number): Promise<boolean> {
  const since = sql`(SELECT utc_now() - ${MARGIN_MS} * interval '1 ms')`
  const until = sql`(SELECT utc_now() + ${Math.ceil(MARGIN_MS + taskMs)} * interval '1 ms')`
  const { isNear } = await queryOne<{ isNear: boolean }>(
    db,
    sql`
      SELECT EXISTS (SELECT FROM schedules WHERE state = 'armed' AND ready_at BETWEEN ${since} AND ${until})
        OR EXISTS (SELECT FROM leases WHERE expires_at > ${since}) AS "isNear"`,
  )
  return isNear
}
