import { queryOne, sql } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import { schedulerHealth } from '@/lib/publishing/deployments/scheduler-health'

const TIMEOUT_MS = 10_000

/** Pings go by the clock's minutes. Waiting sixty seconds after the last would skip each cron call that came a moment early. */
const THIS_MINUTE = sql`date_trunc('minute', (SELECT utc_now()))`

/**
 * Tells the operator's monitor that the scheduler is healthy, once a minute among all instances. The monitor alerts
 * when pings stop.
 */
export async function pingHeartbeat(runtime: Runtime, url: string): Promise<void> {
  const { client } = runtime.db
  const statement = sql`SELECT EXISTS (SELECT FROM heartbeat_ping WHERE pinged_at >= ${THIS_MINUTE}) AS done`
  if ((await queryOne<{ done: boolean }>(client, statement)).done || !(await schedulerHealth(runtime)).ok) return

  const claimed = await client.$executeRaw`
    INSERT INTO heartbeat_ping (pinged_at) VALUES (utc_now())
    ON CONFLICT (id) DO UPDATE SET pinged_at = excluded.pinged_at WHERE heartbeat_ping.pinged_at < ${THIS_MINUTE}`
  if (claimed > 0) await client.heartbeatPing.updateMany({ data: { error: await ping(url) } })
}

/**
 * Pings, and gives any error without the address, which is a secret. The operator chose the address, so it may be a
 * private one.
 */
async function ping(url: string): Promise<string | null> {
  try {
    const { ok, status, body } = await fetch(url, { cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) })
    await body?.cancel()
    if (ok) return null
    log.warn({ status }, 'heartbeat refused')
    return `The monitor answered with status ${status}.`
  } catch (err) {
    log.warn({ err }, 'heartbeat not delivered')
    return 'The monitor could not be reached.'
  }
}
