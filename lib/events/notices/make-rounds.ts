import { queryOne, sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import type { Runtime } from '@/lib/platform/runtime'
import { inTurn } from './in-turn'
import { UNREPORTED_ARMED, watchArmed } from './overdue'
import { anyPage, STANDS } from './visible-notices'

const PRUNED_AT_ONCE = 200

const OPEN = sql`notices n WHERE n.topic IS NOT NULL AND n.kind <> 'cancelled'`

const EXPIRED = sql`
  notices WHERE at BETWEEN '-infinity' AND (SELECT utc_now() - ${LIMITS.noticeDays} * interval '1 day')`

/** Does what no write announces: finds overdue and paused pages, closes the notices that have been dealt with, and prunes old ones. */
export async function makeRounds({ db }: Runtime): Promise<{ foundAtRisk: boolean }> {
  const { unreported, open, expired } = await queryOne<Record<'unreported' | 'open' | 'expired', boolean>>(
    db.client,
    sql`
      SELECT EXISTS (SELECT FROM ${UNREPORTED_ARMED}) AS unreported, EXISTS (SELECT FROM ${OPEN}) AS open,
        EXISTS (SELECT FROM ${EXPIRED}) AS expired`,
  )
  if (!unreported && !open && !expired) return { foundAtRisk: false }

  await inTurn(db, async (tx, now) => {
    if (unreported) await watchArmed(tx)
    if (open) {
      await tx.$executeRaw`
        UPDATE notices SET topic = NULL, read_at = coalesce(read_at, ${now}::timestamp), mailed_revision = revision
        WHERE id = ANY(ARRAY(SELECT id FROM ${OPEN} AND NOT ${anyPage(STANDS)}))`
    }
    if (expired) {
      await tx.$executeRaw`DELETE FROM notices WHERE id = ANY(ARRAY(SELECT id FROM ${EXPIRED} LIMIT ${PRUNED_AT_ONCE}))`
    }
  })
  return { foundAtRisk: unreported }
}
