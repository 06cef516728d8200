import { ignoreUnwritable } from '@/lib/platform/db/errors'
import { sql, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'

/**
 * Counts a call by a token or a CI trust, and refuses one past the rate limit. The count is in the credential's own
 * row, so that it holds across instances. Losing a count in a crash is harmless, so the commit does not wait for the
 * disk.
 */
export async function countCall({ db, settings }: Runtime, table: Sql, id: string): Promise<void> {
  const inSameMinute = sql`counted_from > now - interval '1 minute'`
  const counting = db.client.$queryRaw<{ calls: number; secondsLeft: number }[]>`
    UPDATE ${table} SET last_used_at = now,
      calls = CASE WHEN ${inSameMinute} THEN calls + 1 ELSE 1 END,
      counted_from = CASE WHEN ${inSameMinute} THEN counted_from ELSE now END
    FROM utc_now() now, set_config('synchronous_commit', 'off', TRUE) unsynced WHERE id = ${id}::uuid
    RETURNING calls, least(ceil(60 - extract(epoch FROM now - counted_from)), 60)::int AS "secondsLeft"`
  const [counted] = (await counting.catch(ignoreUnwritable)) ?? []
  if (!counted || counted.calls <= settings.callsPerMinute) return

  const limit = settings.callsPerMinute.toLocaleString('en')
  const retryAfterSeconds = counted.secondsLeft
  throw new Refusal(
    'RATE_LIMITED',
    `A token may make ${limit} calls a minute. Try again in ${retryAfterSeconds} s, or use the bulk calls.`,
    { retryAfterSeconds },
  )
}
