import { LIMITS } from '@/lib/core/limits'
import { queryOne, sql } from '@/lib/db/sql'
import type { Runtime } from '@/lib/runtime/runtime'
import { UNREPORTED_OVERDUE, watchOverdue } from './overdue'
import { inTurn } from './in-turn'
import { anyPage, STANDS } from './visible-notices'

const PRUNED_AT_ONCE = 200

const OPEN = sql`notices n WHERE n.topic IS NOT NULL AND n.kind <> 'cancelled'`

const EXPIRED = sql`
  notices WHERE at BETWEEN '-infinity' AND (SELECT utc_now() - ${LIMITS.noticeDays} * interval '1 day')`

/** Does what no write announces: finds overdue pages, closes the notices that have been dealt with, and prunes old ones. */
export async function makeRounds({ db }: Runtime): Promise<{ foundOverdue: boolean }> {
  const { overdue, open, expired } = await queryOne<Record<'overdue' | 'open' | 'expired', boolean>>(
    db.client,
    sql`
      SELECT EXISTS (SELECT FROM ${UNREPORTED_OVERDUE}) AS overdue, EXISTS (SELECT FROM ${OPEN}) AS open,
        EXISTS (SELECT FROM ${EXPIRED}) AS expired`,
  )
  if (!overdue && !open && !expired) return { foundOverdue: false }

  await inTurn(db, async (tx, now) => {
    if (overdue) await watchOverdue(tx)
    if (open) {
      await tx.$executeRaw`
        UPDATE notices SET topic = NULL, read_at = coalesce(read_at, ${now}::timestamp), mailed_revision = revision
        WHERE id = ANY(ARRAY(SELECT id FROM ${OPEN} AND NOT ${anyPage(STANDS)}))`
    }
    if (expired) {
      await tx.$executeRaw`DELETE FROM notices WHERE id = ANY(ARRAY(SELECT id FROM ${EXPIRED} LIMIT ${PRUNED_AT_ONCE}))`
    }
  })
  return { foundOverdue: overdue }
}
