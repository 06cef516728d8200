import { acceptedBase, hasChangedBase, offeredBase, offeredVersion } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { fragment, jsonb, queryOne, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { plural, quoted } from '@/lib/platform/words'
import { isRequestedText, releaseWantsApproval } from '@/lib/publishing/schedules/approval-sql'
import type { ScheduledTime } from '@/lib/publishing/schedules/arm'
import { linkDeliverables } from '@/lib/publishing/schedules/link-deliverables'
import { notePrevious, reviewTimelines, sharedTimelines } from '@/lib/publishing/schedules/review-timelines'
import { ofRelease, ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import { suspendSchedules, type Suspension } from '@/lib/publishing/schedules/suspend-schedules'
import type { ReleaseFacts } from './find-release'
import { requireItem } from './item-view'
import { checkedItems, countProblems } from './readiness'
import { recordReleaseEvent } from './record-release-event'
import { IS_EMPTY } from './release-actions'
import { claimFreedPaths, ofItem } from './write-items'

const OUT_OF_TURN = 'At that time it would follow another version of the page than the one that it was written over.'

interface Arming {
  /** Without a time, the release keeps the one that it has. */
  time?: ScheduledTime & { notAfter?: Date | null }
  /**
   * What becomes of an item whose base has changed. It blocks the release, is accepted as it is, or leaves the release
   * with its new date but suspended.
   */
  changedBase: 'blocks' | 'accepted' | 'suspends'
  /** Leaves the release with its date but suspended for this cause, whatever problems it has. */
  held?: Suspension
}

/**
 * Arms a release that is locked with its documents, on the actor's authority, or asks for a second person's approval of
 * it. It takes the edits that suspended it. If its new time puts an item after another version than that was written
 * over, a release that had a date is moved and suspended, and one that had none is refused.
 */
export async function armRelease(tx: Queryable, ctx: Context, release: ReleaseFacts, arming: Arming): Promise<void> {
  const { time, changedBase, held } = arming
  const items = ofRelease(release.id)
  if (release.collectionIds.length === 0) throw new Refusal('INVALID_TRANSITION', IS_EMPTY)
  const { baseChanged, unconfirmable } = await countProblems(tx, items)
  if (unconfirmable > 0 && !held) await refuseIfAny(tx, ctx, release, sql`is_unconfirmable`)

  const { dueAt, isArmed } = await authorizeItems(tx, ctx, release, arming)
  await claimFreedPaths(tx, items)
  const shared = await sharedTimelines(tx, items)
  const moved = shared.length === 0 ? [] : await notePrevious(tx, items, sql`(SELECT utc_now())`)
  const mayBeMoved = release.state !== 'planning' && time?.trigger !== 'ready'
  if (changedBase === 'blocks' && baseChanged + moved.length > 0) {
    const blocks = sql`base_changed AND target_id <> ALL(${uuids(mayBeMoved ? moved : [])})`
    await refuseIfAny(tx, ctx, release, blocks, { isByTime: baseChanged === 0 })
  }

  const details = { withoutMerge: changedBase === 'accepted' ? baseChanged || null : null }
  if (time) await recordReleaseEvent(tx, ctx, 'release.scheduled', release.id, { previousPublishAt: release.publishAt })
  else await recordReleaseEvent(tx, ctx, 'release.confirmed', release.id, details)
  if (held) await suspendSchedules(tx, ctx, items, held)
  else if (baseChanged + moved.length > 0) {
    const unseen = fragment((s) => sql`${items(s)} AND (${hasChangedBase(s)} OR ${ofTargets(time ? [] : moved)(s)})`)
    await suspendSchedules(tx, ctx, unseen, 'base_changed')
  }
  await reviewTimelines(tx, ctx, shared)
  if (release.state === 'planning')
    await linkDeliverables(
      tx,
      ctx,
      sql`ARRAY(SELECT document_id FROM schedules s WHERE ${items('s')} AND version_id IS NOT NULL)`,
    )
  if (isArmed && !held) ctx.wakeSweep?.({ armedFor: dueAt })
}

/** Writes the trigger and the actor's authority on a release and on each item. The actor asks only for text that is new. */
function authorizeItems(
  tx: Queryable,
  ctx: Context,
  { id }: ReleaseFacts,
  { time, changedBase }: Arming,
): Promise<{ dueAt: Date; isArmed: boolean }> {
  const actor = jsonb(ctx.actor)
  const trigger = time
    ? sql`trigger = ${time.trigger ?? 'instant'}::schedule_trigger, due_at = ${time.at}::timestamp, time_zone = ${time.timeZone},
        backdated = ${time.backdated}, not_after = ${time.notAfter ?? null}::timestamp`
    : sql`not_after = CASE WHEN not_after > utc_now() THEN not_after END`
  const base =
    changedBase === 'accepted'
      ? acceptedBase(offeredVersion('s'), offeredBase('s'), sql`s.previous_id`)
      : offeredBase('s')
  // Whoever scheduled the release has not asked for an item that was replaced since, so there is no fallback to them.
  const sameText = isRequestedText('s', offeredVersion('s'), sql`s.text_requested_by`)
  return queryOne(
    tx,
    sql`
      WITH whole AS (
        UPDATE releases r SET revision = revision + 1, suspension = NULL, scheduled_by = coalesce(scheduled_by, ${actor}),
          authorized_by = ${actor}, ${trigger}
        WHERE id = ${id}::uuid RETURNING *, NOT ${releaseWantsApproval('r')} AS is_armed, utc_now() AS now
      ), items AS (
        UPDATE schedules s SET version_id = ${offeredVersion('s')}, base_id = ${base},
          target_id = CASE WHEN ${offeredVersion('s')} <> s.version_id THEN gen_random_uuid() ELSE s.target_id END,
          trigger = whole.trigger, due_at = whole.due_at, ready_at = whole.due_at, time_zone = whole.time_zone,
          backdated = whole.backdated, not_after = whole.not_after,
          state = CASE WHEN is_armed THEN 'armed' ELSE 'needs_approval' END::schedule_state,
          scheduled_by = whole.scheduled_by, authorized_by = ${actor}, authorized_at = whole.now,
          text_requested_by = CASE WHEN ${sameText} THEN s.text_requested_by ELSE ${actor} END,
          text_accepted_by = CASE WHEN ${sameText} THEN s.text_accepted_by END,
          suspension = NULL, attempts = 0, last_error = NULL, deployment_id = NULL
        FROM whole WHERE ${ofRelease(id)('s')}
      )
      SELECT due_at AS "dueAt", is_armed AS "isArmed" FROM whole`,
  )
}

/** Refuses if `blocks`, a condition on `checkedItems`, holds for any item, and names the first. `isByTime` blames the new time. */
async function refuseIfAny(
  tx: Queryable,
  ctx: Context,
  { id, name }: ReleaseFacts,
  blocks: Sql,
  { isByTime = false } = {},
): Promise<void> {
  const { count, first } = await queryOne<{ count: number; first: string | null }>(
    tx,
    sql`SELECT count(*)::int AS count, min(document_id::text) AS first FROM ${checkedItems(ofRelease(id))} item WHERE ${blocks}`,
  )
  if (!first) return
  const { title, problems } = await requireItem(tx, ctx, ofItem(id, first))
  const why = isByTime ? OUT_OF_TURN : problems.find((problem) => problem.blocks)?.message
  const others = count > 1 ? ` ${plural(count - 1, 'more page is', 'more pages are')} not ready.` : ''
  const details = isByTime ? { outOfTurn: true } : {}
  throw new Refusal(
    'INVALID_TRANSITION',
    `${quoted(title)} keeps ${quoted(name)} from going out. ${why}${others}`,
    details,
  )
}
