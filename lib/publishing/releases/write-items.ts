import { v7 as uuid } from 'uuid'
import { claimPaths, usesPath } from '@/lib/content/documents/claim-paths'
import { baseOf, previousOf } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { fragment, jsonb, queryOne, sql, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { reviewTimelines } from '@/lib/publishing/schedules/review-timelines'
import { ofRelease, ofTargets, titleConcerned } from '@/lib/publishing/schedules/schedule-sql'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'
import type { Target } from '@/lib/publishing/schedules/targets'
import type { ReleaseFacts } from './find-release'

/** A version for a release to put up or, with none, a page for it to take down. */
export type ItemTarget = Pick<Target, 'id' | 'versionId' | 'redate'>

/**
 * Pins these changes in a release, in place of any that it has for the same pages. The documents and the release are
 * locked. If it has a date, it is suspended, since nobody has authorized it with these. `cause` says why where the page was
 * in it already. A version that has been live, unless it is now the draft, is put back knowingly, so its base is whatever
 * comes before it.
 */
export async function writeItems(
  tx: Queryable,
  ctx: Context,
  release: ReleaseFacts,
  targets: ItemTarget[],
  cause: 'replaced' | 'edited' = 'replaced',
): Promise<void> {
  const actor = jsonb(ctx.actor)
  const audited = sql`
    SELECT ARRAY[collection_id], document_id, ${titleConcerned('item')}, jsonb_strip_nulls(${jsonb({ releaseId: release.id, name: release.name })}
      || jsonb_build_object('action', CASE WHEN version_id IS NULL THEN 'unpublish' ELSE 'publish' END, 'versionId', version_id))
    FROM item WHERE target_id IS NULL OR ${cause === 'replaced'}`

  for (const batch of batches(targets, PAGES_PER_STATEMENT)) {
    const rows = batch.map((target) => ({ ...target, targetId: uuid() }))
    const written = await queryOne<{ added: string[]; replaced: string[]; shared: string[] }>(
      tx,
      sql`
        WITH change AS (
          SELECT d.id AS document_id, d.collection_id, d.current_version_id, s.target_id, target."targetId" AS new_target_id,
            target."versionId" AS version_id, target.redate IS TRUE AS redate, 'release'::schedule_group AS group_type,
            r.id AS release_id, r.trigger, r.due_at, r.time_zone, r.backdated, r.not_after, r.scheduled_by
          FROM releases r, jsonb_to_recordset(${jsonb(rows)}) AS target(id uuid, "targetId" uuid, "versionId" uuid, redate boolean)
          CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = target.id LIMIT 1) d
          LEFT JOIN LATERAL (SELECT * FROM schedules WHERE document_id = d.id AND (release_id = ${release.id}::uuid) IS TRUE LIMIT 1) s ON TRUE
          WHERE r.id = ${release.id}::uuid
        ), item AS MATERIALIZED (
          SELECT change.*, previous.id AS previous_id, previous.is_live, pinned.base_id, pinned.is_draft
          FROM change
          LEFT JOIN LATERAL ${previousOf('change')} previous ON version_id IS NOT NULL
          LEFT JOIN LATERAL (
            SELECT is_draft,
              CASE WHEN v.went_live_at IS NOT NULL AND NOT is_draft THEN previous.id WHEN v.purpose = 'release' AND ${cause === 'edited'} THEN v.base_id
                ELSE ${baseOf('v', sql`previous.id`, sql`target_id`)} END AS base_id
            FROM versions v, LATERAL (SELECT v.id = current_version_id AND v.status <> 'published') draft(is_draft)
            WHERE v.id = version_id LIMIT 1
          ) pinned ON TRUE
        ), written AS (
          INSERT INTO schedules AS s (target_id, document_id, workspace_id, collection_id, version_id, pins_draft, redate,
            previous_id, previous_is_live, base_id, group_type, release_id,
            trigger, due_at, ready_at, time_zone, backdated, not_after, state, scheduled_by, authorized_by, authorized_at)
          SELECT new_target_id, document_id, ${ctx.workspace.id}::uuid, collection_id, version_id, is_draft IS TRUE, redate,
            previous_id, is_live IS TRUE, base_id, group_type, release_id, trigger, due_at, due_at, time_zone, backdated, not_after,
            CASE WHEN due_at IS NOT NULL THEN 'armed'::schedule_state END,
            coalesce(scheduled_by, ${actor}), coalesce(scheduled_by, ${actor}), (SELECT utc_now())
          FROM item
          ON CONFLICT (release_id, document_id) WHERE release_id IS NOT NULL DO UPDATE SET
            target_id = excluded.target_id, version_id = excluded.version_id, pins_draft = excluded.pins_draft,
            previous_id = excluded.previous_id, previous_is_live = excluded.previous_is_live, base_id = excluded.base_id,
            text_requested_by = NULL, text_accepted_by = NULL
        ), revised AS (UPDATE releases SET revision = revision + 1 WHERE id = ${release.id}::uuid),
        audited AS (${recordEvents(ctx, 'release.item_added', audited)})
        SELECT ARRAY(SELECT new_target_id::text FROM item WHERE target_id IS NULL AND due_at IS NOT NULL) AS added,
          ARRAY(SELECT new_target_id::text FROM item WHERE target_id IS NOT NULL AND due_at IS NOT NULL) AS replaced,
          ARRAY(SELECT document_id::text FROM item
            WHERE (SELECT count(*) FROM schedules WHERE document_id = item.document_id) > num_nonnulls(target_id)) AS shared`,
    )
    if (written.added.length > 0 && release.state !== 'planning')
      await suspendSchedules(tx, ctx, ofTargets(written.added), 'added')
    if (written.replaced.length > 0)
      await suspendSchedules(tx, ctx, ofTargets(written.replaced), cause, { again: true })
    await reviewTimelines(tx, ctx, written.shared)
  }
}

/** Gives the items that `where` picks the paths of their versions, where another document held one and has since left it. */
export async function claimFreedPaths(tx: Queryable, where: Fragment): Promise<void> {
  const claims = await tx.$queryRaw<{ collectionId: string; documentId: string; path: string }[]>`
    SELECT s.collection_id AS "collectionId", s.document_id AS "documentId", v.path
    FROM schedules s, LATERAL (SELECT path FROM versions WHERE id = s.version_id LIMIT 1) v
    WHERE ${where('s')} AND NOT s.pins_draft AND (
      SELECT claim.document_id = s.document_id OR ${usesPath(sql`claim.document_id`, sql`claim.path`)}
      FROM path_claims claim WHERE claim.collection_id = s.collection_id AND claim.path = v.path) IS NOT TRUE`
  if (claims.length > 0) await claimPaths(tx, claims)
}

/** Picks a page's item in a release. */
export function ofItem(releaseId: string, documentId: string): Fragment {
  return fragment((s) => sql`${ofRelease(releaseId)(s)} AND ${s}.document_id = ${documentId}::uuid`)
}

/**
 * Takes the items that `where` picks out of their releases. Their documents are locked. A release that has a date is
 * suspended first, which names the page.
 */
export async function dropItems(
  tx: Queryable,
  ctx: Context,
  where: Fragment,
  cause: 'removed' | 'deleted',
): Promise<void> {
  const items = fragment((s) => sql`${where(s)} AND ${s}.kind IS NULL`)
  await suspendSchedules(tx, ctx, items, cause, { again: true })
  const audited = sql`
    SELECT ARRAY[collection_id], document_id, ${titleConcerned('dropped')}, jsonb_strip_nulls(jsonb_build_object(
      'releaseId', release_id, 'name', (SELECT name FROM releases WHERE id = release_id), 'versionId', version_id,
      'action', CASE WHEN version_id IS NULL THEN 'unpublish' ELSE 'publish' END))
    FROM dropped`
  const dropped = await tx.$queryRaw<{ id: string }[]>`
    WITH dropped AS (DELETE FROM schedules s WHERE ${items('s')} RETURNING *),
    revised AS (UPDATE releases SET revision = revision + 1 WHERE id IN (SELECT release_id FROM dropped)),
    audited AS (${recordEvents(ctx, 'release.item_removed', audited)})
    SELECT DISTINCT document_id AS id FROM dropped`
  const ids = dropped.map(({ id }) => id)
  await reviewTimelines(tx, ctx, ids)
}
