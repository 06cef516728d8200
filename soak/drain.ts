import { setTimeout as sleep } from 'node:timers/promises'
import { withConnection } from '@/lib/platform/db/connection'
import type { Run } from './record'
import { request, requestOrThrow } from './request'
import type { SoakSetup } from './set-up'

const PATIENCE_MS = 180_000

/** An event's first two retries come within 66 seconds, and the third only after five minutes. */
const BACKLOG = `
  SELECT (SELECT count(*)::int FROM schedules WHERE state = 'armed' AND (release_id = ANY(held_releases())) IS NOT TRUE) AS armed,
    count(*) FILTER (WHERE due_at <= utc_now() + '70 s')::int AS near,
    count(*) FILTER (WHERE due_at > utc_now() + '70 s')::int AS far
  FROM webhook_deliveries WHERE state = 'pending'`

/** Waits for the schedules and the early retries to run by themselves. Only later retries are replayed. */
export async function drain({ record, instances, webhooks }: SoakSetup, databaseUrl: string): Promise<Run['drain']> {
  const from = Date.now()
  let replayed = 0
  await withConnection(databaseUrl, async (client) => {
    while (Date.now() < from + PATIENCE_MS) {
      const { armed, near, far } = (await client.query<Record<'armed' | 'near' | 'far', number>>(BACKLOG)).rows[0]!
      if (armed + near + far === 0) return
      for (const path of armed + near === 0 ? webhooks : []) {
        const answer = await requestOrThrow<Run['drain']>(record, 'POST', `${instances[0]!.url}${path}/replay`)
        replayed += answer.replayed
      }
      await sleep(500)
    }
    record.incidents.push(`The backlog had not drained after ${PATIENCE_MS / 1000} s`)
  })

  for (const { name, url } of instances) {
    for (const path of ['/api/health', '/api/health/scheduler']) {
      const reply = await request(record, 'GET', url + path)
      if (reply.outcome !== 'done') record.incidents.push(`${name} fails ${path} with all mended: ${reply.why}`)
    }
  }
  return { ms: Date.now() - from, replayed }
}
