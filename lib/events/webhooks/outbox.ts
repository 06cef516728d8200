import { fragment, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import type { Format } from './events'
import { readEvents, type EventDetails } from './read-events'

/** A webhook has two queues, which never wait for each other: the events about one document, and the rest. */
export interface DeliveryQueue {
  webhookId: string
  perPage: boolean
}

export interface Delivery {
  event: EventDetails
  more: number
  /** How many attempts were made before this one. */
  attempts: number
  isTest: boolean
}

/** Deliveries to one webhook that a worker has claimed, and sends at the same time. */
export interface Batch {
  claim: string
  webhook: { id: string; workspaceId: string; name: string; url: string; format: Format; secrets: string[] }
  deliveries: Delivery[]
}

/** The most requests under way from one queue, over all workers. Slack's go one by one, and so in order. */
const MAX_IN_FLIGHT = { standard: 8, slack: 1 }

const NOW = sql`(SELECT utc_now())`

/** When a claim made now runs out. */
function claimEnd({ settings }: Runtime): Sql {
  return sql`${NOW} + ${settings.leaseSeconds} * interval '1 second'`
}

/** How many more requests one of a webhook's queues may start. Workers that ask at the same moment may each start that many. */
const roomInQueue = fragment(
  (w, runtime: Runtime, perPage: Sql) => sql`
  CASE ${w}.format WHEN 'slack' THEN ${MAX_IN_FLIGHT.slack}::int ELSE ${MAX_IN_FLIGHT.standard}::int END - (
    SELECT count(*) FROM webhook_deliveries
    WHERE webhook_id = ${w}.id AND per_page = ${perPage} AND claim IS NOT NULL
      AND due_at > ${NOW} AND due_at <= ${claimEnd(runtime)})`,
)

/** The queues that have deliveries and room to send them, with the milliseconds until their first is due. */
export function findQueues(runtime: Runtime): Promise<(DeliveryQueue & { dueInMs: number })[]> {
  return runtime.db.sweep.$queryRaw`
    SELECT w.id AS "webhookId", queue.per_page AS "perPage",
      extract(epoch FROM greatest(first.due_at, w.rest_until) - ${NOW})::float8 * 1000 AS "dueInMs"
    FROM webhooks w, (VALUES (FALSE), (TRUE)) queue(per_page), LATERAL (
      SELECT due_at, ${roomInQueue('w', runtime, sql`queue.per_page`)} AS room FROM webhook_deliveries
      WHERE webhook_id = w.id AND per_page = queue.per_page AND due_at IS NOT NULL ORDER BY due_at LIMIT 1
    ) first
    WHERE w.enabled AND first.room > 0 ORDER BY queue.per_page, first.due_at`
}

/** Claims a queue's oldest due deliveries. Moving their due time to the claim's end is all that keeps other workers off them. */
export function claimBatch(runtime: Runtime, { webhookId, perPage }: DeliveryQueue): Promise<Batch | undefined> {
  return claimDeliveries(
    runtime.db.sweep,
    runtime,
    webhookId,
    sql`
      SELECT event_id FROM webhook_deliveries
      WHERE webhook_id = ${webhookId}::uuid AND per_page = ${perPage} AND due_at <= ${NOW}
      ORDER BY due_at, event_id LIMIT greatest(0, (
        SELECT ${roomInQueue('w', runtime, sql`${perPage}`)} FROM webhooks w
        WHERE id = ${webhookId}::uuid AND enabled AND (rest_until IS NULL OR rest_until <= ${NOW})))
      FOR UPDATE SKIP LOCKED`,
  )
}

/** Claims the pending deliveries whose event ids `chosen` selects. */
export async function claimDeliveries(
  db: Queryable,
  runtime: Runtime,
  webhookId: string,
  chosen: Sql,
): Promise<Batch | undefined> {
  const id = crypto.randomUUID()
  const rows = await db.$queryRaw<(Omit<Delivery, 'event'> & Pick<Batch, 'webhook'> & { eventId: string })[]>`
    UPDATE webhook_deliveries d SET claim = ${id}::uuid, due_at = ${claimEnd(runtime)}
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

/** Whether the delivery `d` is one of these, and is still under the batch's claim. */
export const isStillClaimed = fragment((d, { claim, webhook }: Batch, deliveries: Delivery[]) => {
  const ids = deliveries.map(({ event }) => event.id)
  return sql`${d}.webhook_id = ${webhook.id}::uuid AND ${d}.event_id = ANY(${ids}::bigint[]) AND ${d}.claim = ${claim}::uuid`
})

/** Extends a claim, since a receiver may take longer to answer than a claim lasts. */
export async function renewClaim(runtime: Runtime, batch: Batch, deliveries: Delivery[]): Promise<void> {
  await runtime.db.sweep.$executeRaw`
    UPDATE webhook_deliveries d SET due_at = ${claimEnd(runtime)} WHERE ${isStillClaimed('d', batch, deliveries)}`
}

/** Gives up a claim with no attempt counted, so that another worker can take the deliveries at once. */
export async function releaseClaim({ db }: Runtime, batch: Batch, deliveries: Delivery[]): Promise<void> {
  await db.sweep.$executeRaw`
    UPDATE webhook_deliveries d SET claim = NULL, due_at = ${NOW} WHERE ${isStillClaimed('d', batch, deliveries)}`
}
