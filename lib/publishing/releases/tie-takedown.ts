import { lockDocument, type DocumentState } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, queryOne, sql, uuids, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { instantSchema, isUuid } from '@/lib/platform/schemas'
import type { ResolvedTime } from '@/lib/platform/time/time-input'
import { quoted } from '@/lib/platform/words'
import { textRequester } from '@/lib/publishing/schedules/approval-sql'
import { CANCELLATIONS, cancelSchedules } from '@/lib/publishing/schedules/cancel-schedules'
import { queueNotices } from '@/lib/publishing/schedules/queue-notices'
import { reviewTimelines, sharedTimelines } from '@/lib/publishing/schedules/review-timelines'
import { ofRelease, ofTargets, titleConcerned, versionRemoved } from '@/lib/publishing/schedules/schedule-sql'
import { requireTakedownTime, scheduleUnpublishSchema } from '@/lib/publishing/schedules/schedule-unpublish'
import { auditedStop } from '@/lib/publishing/schedules/suspend-schedules'
import { takedownOf } from '@/lib/publishing/schedules/targets'
import { armRelease } from './arm-release'
import { openRelease } from './create-release'
import { findRelease, lockOwnRelease, type ReleaseFacts } from './find-release'
import { getReleaseSummary } from './get-release'
import { readReleaseSummaries } from './read-releases'
import { recordReleaseEvent } from './record-release-event'
import type { ReleaseSummary } from './release-view'
import { groupFingerprint, ofPublicationsAt, partnerSchema } from './takedown-partners'
import { writeItems } from './write-items'

const NAME_PREFIX = 'Replacing '

/**
 * Schedules a takedown as one release with what replaces the page: it joins the release that has its instant, or makes
 * one of that slot's publications. What is suspended stays so, and what is unapproved still waits, and both hold the takedown.
 */
export const tieTakedown = operation({
  input: scheduleUnpublishSchema
    .omit({ backdate: true, wallTime: true })
    .extend({ unpublishAt: instantSchema, partner: partnerSchema }),
  desk: 'action',
  async run(ctx, { partner, ...input }): Promise<ReleaseSummary> {
    const { releaseId, documentId, expectedFingerprint } = partner
    if (releaseId && documentId) throw new Refusal('VALIDATION', 'partner: Name a release or a page, not both.')
    const tiedId = await ctx.db.transaction(async (tx) => {
      const partners = releaseId
        ? ofRelease((await findRelease(tx, ctx, releaseId)).id)
        : ofPublicationsAt(ctx, new Date(input.unpublishAt), documentId)
      await lockWithPartners(tx, ctx, input.documentId, partners)
      const document = await lockDocument(tx, ctx, input.documentId)
      const time = await requireTakedownTime(tx, ctx, document, input)

      const release = releaseId
        ? requireJoinable(await lockOwnRelease(tx, ctx, { releaseId, expectedFingerprint }), document, time)
        : await gatherPublications(tx, ctx, document, time, await requireAsSeen(tx, partners, expectedFingerprint))
      if (document.pending.unpublish) await cancelSchedules(tx, ctx, [document], 'joined_release', ['unpublish'])
      // As in a release that is being planned, the new item suspends nothing: the actor is authorizing it.
      await writeItems(tx, ctx, { ...release, state: 'planning' }, [takedownOf(document)])
      await authorize(tx, ctx, release, releaseId ? undefined : time)
      return release.id
    })
    return getReleaseSummary(ctx, { releaseId: tiedId })
  },
})

/** Locks a document together with those of the schedules that `partners` picks, so that the locks keep their order. */
async function lockWithPartners(tx: Queryable, ctx: Context, documentId: string, partners: Fragment): Promise<void> {
  const wanted = sql`d.collection_id = ANY(${uuids(collectionIdsWhereMay(ctx, 'publish'))})
    AND d.id = ANY(ARRAY(SELECT document_id FROM schedules s WHERE ${partners('s')}) || ${uuids([documentId].filter(isUuid))})`
  await tx.$executeRaw`SELECT FROM collections WHERE id IN (SELECT collection_id FROM documents d WHERE ${wanted}) ORDER BY id FOR SHARE`
  await tx.$executeRaw`SELECT FROM documents d WHERE ${wanted} ORDER BY d.id FOR NO KEY UPDATE`
}

function requireJoinable(release: ReleaseFacts, { releases }: DocumentState, { at }: ResolvedTime): ReleaseFacts {
  if (releases.some(({ id }) => id === release.id)) {
    throw new Refusal('INVALID_TRANSITION', `This page is in ${quoted(release.name)} already. Change it there.`)
  }
  if (release.publishAt === at.toISOString()) return release
  throw new Refusal('CONFLICT', `${quoted(release.name)} is not scheduled for that time.`)
}

/** Gives the target ids of the publications that `where` picks, provided that they are as the actor saw them. */
async function requireAsSeen(tx: Queryable, where: Fragment, expectedFingerprint: string): Promise<string[]> {
  const { fingerprint, targetIds } = await queryOne<{ fingerprint: string | null; targetIds: string[] }>(
    tx,
    sql`SELECT ${groupFingerprint('s')} AS fingerprint, array_agg(target_id::text) AS "targetIds" FROM schedules s WHERE ${where('s')}`,
  )
  if (fingerprint === expectedFingerprint) return targetIds
  throw new Refusal('CONFLICT', 'What goes out at that time has changed since you looked. Check it again.')
}

/**
 * Makes a dated release of locked publications. Each keeps its version, its state and its approvals. It gets a new
 * target id, so that a cohort which has begun does not take it without the takedown.
 */
async function gatherPublications(
  tx: Queryable,
  ctx: Context,
  replaced: DocumentState,
  { at, timeZone }: ResolvedTime,
  targetIds: string[],
): Promise<ReleaseFacts> {
  const release = await openRelease(tx, ctx, { name: await nameFor(tx, replaced, targetIds) }, [replaced.collection.id])
  const reason = CANCELLATIONS.joined_release
  await tx.$executeRaw`
    WITH stopped AS MATERIALIZED (SELECT * FROM schedules s WHERE ${ofTargets(targetIds)('s')}),
    items AS (
      UPDATE schedules s SET target_id = gen_random_uuid(), group_type = 'release', release_id = ${release.id}::uuid,
        time_zone = ${timeZone}, text_requested_by = ${textRequester('s')}
      WHERE ${ofTargets(targetIds)('s')}
    ), dated AS (
      UPDATE releases SET due_at = ${at}::timestamp, time_zone = ${timeZone}, scheduled_by = ${jsonb(ctx.actor)},
        authorized_by = ${jsonb(ctx.actor)}, suspension = (
        SELECT s.suspension || jsonb_build_object(
          'documentId', document_id, 'collectionId', collection_id, 'title', ${titleConcerned('s')}, 'pages', count(*) OVER ())
        FROM stopped s WHERE state = 'needs_reconfirm' ORDER BY document_id LIMIT 1)
      WHERE id = ${release.id}::uuid
    ), notices AS (${queueNotices(ctx, 'cancelled', reason)})
    ${recordEvents(ctx, 'schedule.cancelled', auditedStop('joined_release', reason))}`
  await reviewTimelines(tx, ctx, await sharedTimelines(tx, ofRelease(release.id)))
  return release
}

/** Whoever edits any of a release's pages sees its name, so that has a title only while they all share one collection. */
async function nameFor(tx: Queryable, { id, collection }: DocumentState, targetIds: string[]): Promise<string> {
  const [page] = await tx.$queryRaw<{ title: string }[]>`
    SELECT left(title, ${(LIMITS.nameLength - NAME_PREFIX.length) / 2}::int) AS title FROM versions
    WHERE id = ${versionRemoved(sql`${id}::uuid`)}
      AND NOT EXISTS (SELECT FROM schedules s WHERE ${ofTargets(targetIds)('s')} AND collection_id <> ${collection.id}::uuid)`
  return page ? (NAME_PREFIX + page.title).trim() : 'Replacing a page'
}

/**
 * Puts the actor's authority on the whole release, where that arms nothing which was not armed: all of it is, or all of it
 * will wait for a second person. `time` is given for a release that is new.
 */
async function authorize(tx: Queryable, ctx: Context, release: ReleaseFacts, time?: ResolvedTime): Promise<void> {
  const { state, collectionIds } = await findRelease(tx, ctx, release.id)
  const [summary] = await readReleaseSummaries(tx, ctx, [release.id])
  if (state === 'armed' || (state === 'needs_approval' && summary?.requireSecondApprover)) {
    await armRelease(tx, ctx, { ...release, collectionIds }, { time, changedBase: 'suspends' })
  } else if (time) await recordReleaseEvent(tx, ctx, 'release.scheduled', release.id)
}
