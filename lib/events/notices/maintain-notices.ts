import { isArmed } from '@/lib/content/documents/schedule-progress'
import { followsHeldChange } from '@/lib/content/documents/timeline-sql'
import { fragment, queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import type { Runtime } from '@/lib/platform/runtime'
import { itemJson } from '@/lib/publishing/schedules/queue-notices'
import { withNoticeLock } from './notice-lock'
import { queueChecksOfUnreported, UNREPORTED_ARMED } from './unreported-schedules'
import { hasPage, stillApplies } from './visible-notices'

const PRUNED_AT_ONCE = 200

const isOpen = fragment((n) => sql`${n}.topic IS NOT NULL AND ${n}.kind <> 'cancelled'`)

const EXPIRED_IDS = sql`
  SELECT id FROM notices WHERE at BETWEEN '-infinity' AND (SELECT utc_now() - ${LIMITS.noticeDays} * interval '1 day')`

/** The periodic work that no write triggers: finds overdue and paused schedules, closes resolved notices, and prunes old ones. */
export async function maintainNotices({ db }: Runtime): Promise<{ foundAtRisk: boolean }> {
  const { unreported, open, expired } = await queryOne<Record<'unreported' | 'open' | 'expired', boolean>>(
    db.client,
    sql`
      SELECT EXISTS (${UNREPORTED_ARMED}) AS unreported, EXISTS (SELECT FROM notices n WHERE ${isOpen('n')}) AS open,
        EXISTS (${EXPIRED_IDS}) AS expired`,
  )
  if (!unreported && !open && !expired) return { foundAtRisk: false }

  await withNoticeLock(db, async (tx, now) => {
    if (unreported) await queueChecksOfUnreported(tx)
    if (open) {
      await blameNextItem(tx)
      await tx.$executeRaw`
        UPDATE notices SET topic = NULL, read_at = coalesce(read_at, ${now}::timestamp), mailed_revision = revision
        WHERE id = ANY(ARRAY(SELECT id FROM notices n WHERE ${isOpen('n')} AND NOT ${hasPage('n', stillApplies)}))`
    }
    if (expired) {
      await tx.$executeRaw`DELETE FROM notices WHERE id = ANY(ARRAY(${EXPIRED_IDS} LIMIT ${PRUNED_AT_ONCE}))`
    }
  })
  return { foundAtRisk: unreported }
}

/** A warning that a release follows a held change names one item. Once that one is free, it names the next, if there is any. */
async function blameNextItem(tx: Queryable): Promise<void> {
  await tx.$executeRaw`
    UPDATE notice_pages p SET item = coalesce((
      SELECT ${itemJson('s')} FROM schedules s WHERE s.release_id = p.subject_id AND ${isArmed('s')}
        AND s.previous_id IS NOT NULL AND ${followsHeldChange('s')} LIMIT 1), p.item)
    FROM notices n WHERE p.notice_id = n.id AND n.topic IS NOT NULL AND n.kind = 'earlier_held' AND n.schedule_kind = 'release'
      AND NOT ${stillApplies('n', sql`p`)}`
}
