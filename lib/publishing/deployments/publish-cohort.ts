import { v7 as uuid } from 'uuid'
import { revertsIdOf } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { fragment, queryOne, sql, type Fragment, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { recordReleaseEvent } from '@/lib/publishing/releases/record-release-event'
import { reviewTimelines } from '@/lib/publishing/schedules/review-timelines'
import { ofDocuments, ofKind, ofRelease, ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import type { Attempt } from './attempts'
import { lockCohort, type Part } from './cohort-parts'
import { isStillArmed } from './deployment-sql'
import { cancelForTakedown, hasLivePage, isTakedownDue, suspendOvertaken } from './due-takedowns'
import { isInTime, isOverItsBase, suspendLost } from './lost-bases'
import { addCounts, countPages, setPageCounts, type PageCounts } from './page-counts'
import { publishVersions } from './publish-versions'
import { assignRelease, correctBadge, markSuperseded, splitDeployment } from './transitions'
import { unpublishPages } from './unpublish-pages'

export interface CohortOutcome {
  /** What each deployment changed: the attempt's, and one more for each further release that went out with it. */
  deployments: Map<string, PageCounts>
  /** How many targets were carried out. A takedown of a page that never went live counts, though it changes no page. */
  taken: number
}

interface Step {
  deploymentId: string
  instant: Date
  /** The instant that the written rows carry. */
  at: Date
  removalIds: Set<string>
}

/**
 * Carries out those of the targets that are still armed for the attempt's instant, and removes their schedules. Whatever
 * edits, moves or overtakes a version changes its schedule under the document's lock, so that one check covers them all.
 * A release goes only if all of it does, and has a deployment to itself. The caller must not commit before the instant.
 */
export async function publishCohort(
  tx: Queryable,
  ctx: Context,
  { deploymentId, instant }: Pick<Attempt, 'deploymentId' | 'instant'>,
  targetIds: string[],
  at: Date,
): Promise<CohortOutcome> {
  const { parts, removalIds } = await lockCohort(tx, targetIds)
  const outcome: CohortOutcome = { deployments: new Map([[deploymentId, {}]]), taken: 0 }
  let isTaken = parts.some(({ releaseId }) => releaseId === null)
  if (isTaken && parts.length > 1) await assignRelease(tx, deploymentId, null)

  for (const part of parts) {
    const step = { deploymentId, instant, at, removalIds }
    const { releaseId } = part
    if (releaseId) {
      if (!(await goesWhole(tx, ctx, { ...part, releaseId }, step))) continue
      if (isTaken) step.deploymentId = await splitDeployment(tx, deploymentId)
      isTaken = true
      await assignRelease(tx, step.deploymentId, releaseId)
    }
    const counts = outcome.deployments.get(step.deploymentId) ?? {}
    outcome.deployments.set(step.deploymentId, counts)
    const taken = await carryOut(tx, ctx, part.targetIds, step, counts)
    outcome.taken += taken
    const isClosed = releaseId && (await closeRelease(tx, releaseId, step.deploymentId, part.targetIds.length - taken))
    // Takedowns that all found no page leave a deployment that never goes live, and so would not tell of its release.
    if (isClosed && countPages(counts) === 0) await recordReleaseEvent(tx, ctx, 'release.live', releaseId)
  }
  if (removalIds.size > 0) for (const id of outcome.deployments.keys()) await correctBadge(tx, id)
  return outcome
}

/** Writes some of a cohort's pages as it would, whether or not their releases are whole. The caller must roll back. */
export async function tryTargets(
  tx: Queryable,
  ctx: Context,
  attempt: Attempt,
  ids: string[],
  at: Date,
): Promise<void> {
  const { parts, removalIds } = await lockCohort(tx, ids)
  for (const { releaseId, targetIds } of parts) {
    const deploymentId = releaseId ? uuid() : attempt.deploymentId
    await carryOut(tx, ctx, targetIds, { deploymentId, instant: attempt.instant, at, removalIds }, {})
  }
}

/** Whether all of a locked release is in the cohort and may go out. If an item has lost its base, this suspends it. */
async function goesWhole(
  tx: Queryable,
  ctx: Context,
  { releaseId, targetIds }: Part & { releaseId: string },
  { instant, at }: Step,
): Promise<boolean> {
  const items = ofRelease(releaseId)
  const { isWhole, holds } = await queryOne<{ isWhole: boolean; holds: boolean }>(
    tx,
    sql`
      SELECT count(*) = ${targetIds.length} AND bool_and(${isStillArmed('s', instant)}) AS "isWhole",
        bool_and(${isInTime('s', at)} AND ${isOverItsBase('s')}) AS holds
      FROM schedules s WHERE ${items('s')}`,
  )
  if (isWhole && !holds) await suspendLost(tx, ctx, items, { at })
  return isWhole && holds
}

/** Marks a named release as out, and gives whether it is one. An undo's page may be left to its takedown. If an item of a named release is left, nothing may commit. */
async function closeRelease(tx: Queryable, id: string, deploymentId: string, left: number): Promise<boolean> {
  const closed = await tx.$executeRaw`
    UPDATE releases SET deployment_id = ${deploymentId}::uuid, revision = revision + 1 WHERE id = ${id}::uuid AND name IS NOT NULL`
  if (closed > 0 && left > 0) throw new Error(`Release ${id} would have gone out without ${left} of its items.`)
  return closed > 0
}

/** Carries out the locked targets of one part, and adds the pages that it changes to `counts`. Gives how many it took. */
async function carryOut(
  tx: Queryable,
  ctx: Context,
  targetIds: string[],
  step: Step,
  counts: PageCounts,
): Promise<number> {
  const { deploymentId, instant, at, removalIds } = step
  const mayBePublished = fragment(
    (s) =>
      sql`${isInTime(s, at)} AND ${isOverItsBase(s)} AND (${s}.kind IS NULL OR NOT ${isTakedownDue(s, sql`${at}::timestamp`)})`,
  )
  let taken = 0
  for (const batch of batches(targetIds, PAGES_PER_STATEMENT)) {
    const [removals, versions] = [batch.filter((id) => removalIds.has(id)), batch.filter((id) => !removalIds.has(id))]
    const removed = removals.length > 0 ? await takeDown(tx, ctx, removals, step, counts) : 0
    taken += removed
    if (versions.length === 0) continue
    const chosen = takeSchedules(versions, instant, mayBePublished)
    const published = await publishVersions(tx, ctx, { deploymentId, at, chosen })
    addCounts(counts, published)
    taken += countPages(published)
    if (countPages(published) < versions.length) await suspendLost(tx, ctx, stillDue(versions, instant), { at })
  }
  return taken
}

/**
 * Unpublishes the pages of takedowns, and cancels what those leave with nothing to do. A page's own takedown ends all of
 * its own schedules. One in a release ends only a correction, since the page may have a publication after it.
 */
async function takeDown(
  tx: Queryable,
  ctx: Context,
  targetIds: string[],
  step: Step,
  counts: PageCounts,
): Promise<number> {
  const { deploymentId, instant, at } = step
  const due = await tx.$queryRaw<{ id: string; isItem: boolean }[]>`
    SELECT document_id AS id, kind IS NULL AS "isItem" FROM schedules s WHERE ${stillDue(targetIds, instant)('s')}`
  const ended = ofDocuments(due.filter(({ isItem }) => !isItem).map(({ id }) => id))
  const corrections = ofKind(
    'correct',
    due.filter(({ isItem }) => isItem),
  )
  const idleItems = fragment(
    (s) => sql`${stillDue(targetIds, instant)(s)} AND (${s}.kind IS NULL AND NOT ${hasLivePage(s)}) IS TRUE`,
  )
  if (due.some(({ isItem }) => isItem)) await suspendOvertaken(tx, ctx, idleItems)
  const findsWork = fragment((s) => sql`(${s}.kind IS NULL OR ${hasLivePage(s)})`)
  const chosen = takeSchedules(targetIds, instant, findsWork)
  const overtaken = fragment((s) => sql`(${ended(s)} OR ${corrections(s)})`)
  const removed = await unpublishPages(tx, ctx, {
    deploymentId,
    at,
    chosen,
    beforeReview: () => cancelForTakedown(tx, ctx, overtaken),
  })
  addCounts(counts, removed)
  // A takedown that found no page has left its timeline all the same.
  if (countPages(removed) < due.length)
    await reviewTimelines(
      tx,
      ctx,
      due.map(({ id }) => id),
    )
  return due.length
}

function stillDue(targetIds: string[], instant: Date): Fragment {
  return fragment((s) => sql`${ofTargets(targetIds)(s)} AND ${isStillArmed(s, instant)}`)
}

/** Deletes the targets' schedules that are still armed and meet a condition, and gives them as a `PageChanges`'s `chosen`. */
function takeSchedules(targetIds: string[], instant: Date, condition: Fragment): Sql {
  return sql`
    DELETE FROM schedules s WHERE ${stillDue(targetIds, instant)('s')} AND (${condition('s')}) IS TRUE
    RETURNING target_id, document_id, version_id, due_at AS planned_at, backdated, redate, ${revertsIdOf('s')} AS reverts_id,
      jsonb_strip_nulls(jsonb_build_object('scheduledBy', scheduled_by - 'userId', 'lastAuthorizedBy', authorized_by - 'userId',
        'revertsId', ${revertsIdOf('s')}, 'releaseId', CASE WHEN kind IS NULL THEN release_id END)) AS details`
}

/** Records the pages of each of a cohort's deployments, and closes those that have none. Gives the ids of the others. */
export async function countDeployments(tx: Queryable, { deployments }: CohortOutcome): Promise<string[]> {
  const filled: string[] = []
  for (const [id, counts] of deployments) {
    if (countPages(counts) === 0) await markSuperseded(tx, id)
    else {
      await setPageCounts(tx, id, counts)
      filled.push(id)
    }
  }
  return filled
}
