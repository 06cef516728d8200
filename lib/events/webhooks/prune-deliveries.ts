import { sql, type Sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import type { Runtime } from '@/lib/platform/runtime'

/** Few enough that the embedded database's one connection is soon free again. */
const BATCH = 1_000
const BETWEEN_BATCHES_MS = 100

const ids = (where: Sql): Sql =>
  sql`ARRAY(SELECT ctid FROM webhook_deliveries WHERE ${where} LIMIT ${BATCH} FOR UPDATE SKIP LOCKED)`

/**
 * Finds a deleted webhook that still has deliveries, by skipping through the index. Joining the tables would read every
 * delivery.
 */
const A_DELETED_WEBHOOK = sql`
  WITH RECURSIVE seen AS (
    (SELECT webhook_id FROM webhook_deliveries ORDER BY webhook_id LIMIT 1)
    UNION ALL
    SELECT following.* FROM seen, LATERAL (
      SELECT webhook_id FROM webhook_deliveries WHERE webhook_id > seen.webhook_id ORDER BY webhook_id LIMIT 1
    ) following
  )
  SELECT webhook_id FROM seen WHERE webhook_id NOT IN (SELECT id FROM webhooks) LIMIT 1`

/** Deletes a batch of the deliveries that ended long ago or whose webhook was deleted. A pending delivery never counts as old. */
export async function pruneDeliveries({ db }: Runtime): Promise<number | null> {
  const old = sql`ended_at < (SELECT utc_now()) - ${LIMITS.deliveryLogDays} * interval '1 day' ORDER BY ended_at`
  const orphaned = sql`webhook_id = (${A_DELETED_WEBHOOK}) ORDER BY event_id`
  const pruned = await db.sweep.$executeRaw`
    DELETE FROM webhook_deliveries WHERE ctid = ANY(${ids(old)} || ${ids(orphaned)})`
  return pruned > 0 ? BETWEEN_BATCHES_MS : null
}
