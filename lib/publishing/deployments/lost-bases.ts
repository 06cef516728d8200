import { goesOut } from '@/lib/content/documents/schedule-progress'
import { previousOf } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { databaseNow } from '@/lib/platform/db/clock'
import { fragment, sql, uuids, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { notePrevious } from '@/lib/publishing/schedules/review-timelines'
import { ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'
import type { Cohort } from './cohorts'

/**
 * Whether a schedule would go out over what its authorizer was shown, once the earlier schedules that `counts` picks
 * have. A takedown unpublishes whichever version is live.
 */
export const keepsBase = fragment(
  (s, counts: Fragment) => sql`(${s}.version_id IS NULL OR (
    SELECT previous.id IS NOT DISTINCT FROM ${s}.previous_id AND previous.is_live = ${s}.previous_is_live
    FROM ${previousOf(s, counts)} previous))`,
)

/** Whether a schedule's page is now as its authorizer was shown it. It takes one look-up for a page that is live. */
export const isOverItsBase = fragment(
  (s) => sql`(${s}.version_id IS NULL OR coalesce(
    (SELECT ${s}.previous_is_live AND version_id = ${s}.previous_id FROM live_pages WHERE document_id = ${s}.document_id),
    NOT ${s}.previous_is_live
      AND (SELECT former_version_id FROM documents WHERE id = ${s}.document_id) IS NOT DISTINCT FROM ${s}.previous_id))`,
)

export const isInTime = fragment((s, at: Date) => sql`((${s}.not_after < ${at}::timestamp) IS NOT TRUE)`)

/**
 * Suspends those of the armed schedules that `where` picks, whose documents are locked, that may not go out at an instant:
 * the ones that are past their deadline, and the ones for which `holds` is false. Gives whether there were any.
 */
export async function suspendLost(
  tx: Queryable,
  ctx: Context,
  where: Fragment,
  { at, holds = isOverItsBase }: { at: Date; holds?: Fragment },
): Promise<boolean> {
  const lost = await tx.$queryRaw<{ id: string; isLate: boolean }[]>`
    SELECT target_id AS id, NOT ${isInTime('s', at)} AS "isLate" FROM schedules s
    WHERE ${where('s')} AND (${goesOut('s')} AND NOT (${isInTime('s', at)} AND ${holds('s')})) IS TRUE`
  for (const cause of ['deadline', 'base_lost'] as const) {
    const ids = lost.filter(({ isLate }) => isLate === (cause === 'deadline')).map(({ id }) => id)
    if (ids.length === 0) continue
    await notePrevious(tx, ofTargets(ids), sql`${at}::timestamp`)
    await suspendSchedules(tx, ctx, ofTargets(ids), cause)
  }
  return lost.length > 0
}

/**
 * Suspends what its commit would suspend of a cohort that is yet to be built, since a build is thrown away if it holds
 * any such page. Gives whether there was anything.
 */
export async function suspendLostAhead(tx: Queryable, ctx: Context, { targetIds, instant }: Cohort): Promise<boolean> {
  const inCohort = fragment((e) => sql`${e}.target_id IN (SELECT unnest(${uuids(targetIds)})) AND ${goesOut(e)}`)
  const holds = fragment((s) => keepsBase(s, inCohort))
  const now = await databaseNow(tx)
  const at = now > instant ? now : instant
  const doubted = await tx.$queryRaw<{ id: string }[]>`
    SELECT target_id AS id FROM schedules s
    WHERE ${ofTargets(targetIds)('s')} AND NOT (${isInTime('s', at)} AND ${isOverItsBase('s')})`
  if (doubted.length === 0) return false
  const where = ofTargets(doubted.map(({ id }) => id))
  await tx.$executeRaw`
    SELECT FROM documents WHERE id IN (SELECT document_id FROM schedules s WHERE ${where('s')}) ORDER BY id FOR NO KEY UPDATE`
  return suspendLost(tx, ctx, where, { at, holds })
}
