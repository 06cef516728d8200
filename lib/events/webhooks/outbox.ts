import { sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import type { Format } from './events'
import { readEvents, type Event } from './read-events'

/** A webhook has two queues, which never wait for each other: the events about one document, and the rest. */
export interface Queue {
  webhookId: string
  perPage: boolean
}

export interface Delivery {
  event: Event
  more: number
  /** Those made before this one. */
  attempts: number
  isTest: boolean
}

/** Deliveries to one webhook that a worker holds for a lease, and sends at once. */
export interface Wave {
  claim: string
  webhook: { id: string; workspaceId: string; name: string; url: string; format: Format; secrets: string[] }
  deliveries: Delivery[]
}

/** Requests under way from one queue, over all workers. Slack's go one by one, and so in order. */
const WIDTH = { standard: 8, slack: 1 }

const NOW = sql`(SELECT utc_now())`

/** When a claim made now runs out. */
function leaseEnd({ settings }: Runtime): Sql {
  return sql`${NOW} + ${settings.leaseSeconds} * interval '1 second'`
}

/** How many more requests a queue of the webhook `w` may start. Workers that ask at the same moment may each take it. */
function room(runtime: Runtime, perPage: Sql): Sql {
  return sql`CASE w.format WHEN 'slack' THEN ${WIDTH.slack}::int ELSE ${WIDTH.standard}::int END - (
    SELECT count(*) FROM webhook_deliveries
    WHERE webhook_id = w.id AND per_page = ${perPage} AND claim IS NOT NULL AND due_at > ${NOW} AND due_at <= ${leaseEnd(runtime)})`
}

/** The queues that hold something and have room, with the milliseconds until their first is due. */
export function findQueues(runtime: Runtime): Promise<(Queue & { dueInMs: number })[]> {
  return runtime.db.sweep.$queryRaw`
    SELECT w.id AS "webhookId", queue.per_page AS "perPage",
      extract(epoch FROM greatest(first.due_at, w.rest_until) - ${NOW})::float8 * 1000 AS "dueInMs"
    FROM webhooks w, (VALUES (FALSE), (TRUE)) queue(per_page), LATERAL (
      SELECT due_at, ${room(runtime, sql`queue.per_page`)} AS room FROM webhook_deliveries
      WHERE webhook_id = w.id AND per_page = queue.per_page AND due_at IS NOT NULL ORDER BY due_at LIMIT 1
    ) first
    WHERE w.enabled AND first.room > 0 ORDER BY queue.per_page, first.due_at`
}

/** Takes the oldest that are due. Moving their time to the end of the lease is all that keeps other workers off them. */
export function claimWave(runtime: Runtime, { webhookId, perPage }: Queue): Promise<Wave | undefined> {
  return claim(
    runtime.db.sweep,
    runtime,
    webhookId,
    sql`
      SELECT event_id FROM webhook_deliveries
      WHERE webhook_id = ${webhookId}::uuid AND per_page = ${perPage} AND due_at <= ${NOW}
      ORDER BY due_at, event_id LIMIT greatest(0, (
        SELECT ${room(runtime, sql`${perPage}`)} FROM webhooks w
        WHERE id = ${webhookId}::uuid AND enabled AND (rest_until IS NULL OR rest_until <= ${NOW})))
      FOR UPDATE SKIP LOCKED`,
  )
}

/** Claims the pending deliveries whose event ids `chosen` selects. */
export async function claim(
  db: Queryable,
  runtime: Runtime,
  webhookId: string,
  chosen: Sql,
): Promise<Wave | undefined> {
  const id = crypto.randomUUID()
  const rows = await db.$queryRaw<(Omit<Delivery, 'event'> & Pick<Wave, 'webhook'> & { eventId: string })[]>`
    UPDATE webhook_deliveries d SET claim = ${id}::uuid, due_at = ${leaseEnd(runtime)}
    FROM webhooks w
    WHERE w.id = ${webhookId}::uuid AND d.webhook_id = ${webhookId}::uuid AND d.event_id = ANY(ARRAY(${chosen}))
    RETURNING d.event_id::text AS "eventId", d.more, d.attempts, d.is_test AS "isTest", json_build_object(
      'id', w.id, 'workspaceId', w.workspace_id, 'name', w.name, 'url', w.url, 'format', w.format,
      'secrets', CASE WHEN w.former_secret_until > ${NOW} THEN ARRAY[w.secret, w.former_secret] ELSE ARRAY[w.secret] END
    ) AS webhook`
  if (!rows[0]) return undefined

  const byEvent = new Map(rows.map(({ eventId, more, attempts, isTest }) => [eventId, { more, attempts, isTest }]))
  const deliveries = (await readEvents(db, [...byEvent.keys()])).flatMap((event) => {
    const delivery = byEvent.get(event.id)
    return delivery ? [{ ...delivery, event }] : []
  })
  return { claim: id, webhook: rows[0].webhook, deliveries }
}

/** Those of a wave's deliveries that it still holds. */
export function stillClaimed({ claim, webhook }: Wave, deliveries: Delivery[]): Sql {
  const ids = deliveries.map(({ event }) => event.id)
  return sql`webhook_id = ${webhook.id}::uuid AND event_id = ANY(${ids}::bigint[]) AND claim = ${claim}::uuid`
}

/** A receiver may take longer to answer than a lease lasts. */
export async function renewClaim(runtime: Runtime, wave: Wave, deliveries: Delivery[]): Promise<void> {
  await runtime.db.sweep.$executeRaw`
    UPDATE webhook_deliveries SET due_at = ${leaseEnd(runtime)} WHERE ${stillClaimed(wave, deliveries)}`
}

/** Lets another worker take them at once, with no attempt counted. */
export async function handBack({ db }: Runtime, wave: Wave, deliveries: Delivery[]): Promise<void> {
  await db.sweep.$executeRaw`
    UPDATE webhook_deliveries SET claim = NULL, due_at = ${NOW} WHERE ${stillClaimed(wave, deliveries)}`
}
