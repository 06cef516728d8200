import { queryOne, sql } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { dropSuperseded } from './drop-superseded'
import { withNoticeLock } from './notice-lock'
import { groupNotices } from './page-notice'
import { takePendingNotices, UNREPORTED_FAILURES } from './pending-notices'
import { readRecipients } from './recipients'
import { recordNotices } from './record-notices'
import { runDueChecks } from './schedule-checks'

/** On the embedded database, a publication may have to wait for one batch. */
const BATCH_SIZE = 500

/**
 * Turns one batch of due checks and pending notices into people's notices, and says whether more are waiting. The
 * transaction that makes a notice also deletes its cause, so each is made once, wherever a worker dies.
 */
export async function createNotices({ db, settings }: Runtime): Promise<{ more: boolean }> {
  const { isAny } = await queryOne<{ isAny: boolean }>(
    db.client,
    sql`
      SELECT coalesce((SELECT min(look_at) FROM watches) <= utc_now(), FALSE) OR (SELECT min(id) FROM mishaps) IS NOT NULL
        OR EXISTS (${UNREPORTED_FAILURES}) AS "isAny"`,
  )
  if (!isAny) return { more: false }

  return withNoticeLock(db, async (tx, now) => {
    const checked = await runDueChecks(tx, now, BATCH_SIZE)
    const pending = await takePendingNotices(tx, BATCH_SIZE)
    const groups = groupNotices([...checked.notices, ...pending.notices])
    if (groups.length > 0) {
      const recipientsOf = await readRecipients(tx, groups)
      const addressed = groups.map((group) => ({
        ...group,
        recipients: recipientsOf(group).map((each) => ({ ...each, mail: each.mail && settings.mail !== undefined })),
      }))
      await recordNotices(tx, addressed, now)
      await dropSuperseded(tx, groups, now)
    }
    return { more: Math.max(checked.taken, pending.taken) === BATCH_SIZE }
  })
}
