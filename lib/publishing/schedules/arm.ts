import { v7 as uuid } from 'uuid'
import type { DocumentState } from '@/lib/content/documents/document-state'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import { acceptedBase, baseOf, differsInBase, previousOf } from '@/lib/content/documents/timeline-sql'
import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { iso, jsonb, queryOne, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import type { ResolvedTime } from '@/lib/platform/time/time-input'
import { isRequestedText, textRequester } from './approval-sql'
import { linkDeliverables } from './link-deliverables'
import { requireInOrder } from './obstacles'
import { reviewTimelines } from './review-timelines'
import { auditedSchedules } from './schedule-sql'
import type { Target } from './targets'
import { waitsFor } from './waits-for'

export interface ScheduledTime extends ResolvedTime {
  /** The change was asked for at once, with no time, so it goes out when it is ready, in the name of the person. */
  trigger?: 'instant' | 'ready'
}

export interface TimedTarget extends Target {
  time?: ScheduledTime
}

interface Arming {
  kind: ScheduleKind
  targets: TimedTarget[]
  /** The time of each target that has none of its own. Without either, a target keeps the time that its schedule has. */
  time?: ScheduledTime
  /** The undo that the targets make up. If one of its pages needs approval, all of them wait for that. */
  undo?: { releaseId: string; deploymentId: string; needsApproval: boolean }
}

/** Schedules the locked documents that have no schedule of this kind, and reschedules those that have one. */
export async function armAt(
  tx: Queryable,
  ctx: Context,
  documents: DocumentState[],
  { kind, time, target }: { kind: ScheduleKind; time: ScheduledTime; target: (document: DocumentState) => Target },
): Promise<void> {
  for (const document of documents) requireInOrder(document, kind, time)
  const pages = documents.map((document) => ({ document, target: target(document) }))
  await armEach(tx, ctx, { kind, time }, pages)
}

/** Schedules or reschedules locked documents, each of which may have its own time. The caller has checked `requireInOrder`. */
export async function armEach(
  tx: Queryable,
  ctx: Context,
  { kind, time }: Pick<Arming, 'kind' | 'time'>,
  pages: { document: DocumentState; target: TimedTarget }[],
): Promise<void> {
  const fresh = pages.filter(({ document }) => !document.pending[kind]).map(({ target }) => target)
  const moved = pages.filter(({ document }) => document.pending[kind]).map(({ target }) => target)
  await arm(tx, ctx, 'schedule.created', { kind, time, targets: fresh })
  await arm(tx, ctx, 'schedule.rescheduled', { kind, time, targets: moved })
}

/**
 * Arms the targets, whose documents are locked, on the actor's authority, and forgets any failed attempts. Where the
 * collection wants a second person it asks for their approval instead. The actor asks for the time, and for the text only
 * if the version differs from the one that was scheduled. On a page that is in a release, a version that was not written
 * over the one before it is suspended at once, unless the actor has been shown that one.
 */
export async function arm(
  tx: Queryable,
  ctx: Context,
  action: 'schedule.created' | 'schedule.rescheduled' | 'schedule.confirmed',
  { kind, targets, time, undo }: Arming,
): Promise<void> {
  if (targets.length === 0) return
  const actor = jsonb(ctx.actor)
  const armedIn = undo?.needsApproval ? [] : await collectionsWithoutApproval(tx, ctx)
  const rows = targets.map(({ time: own, ...target }) => ({
    ...target,
    ...(own && { trigger: 'instant', ...own }),
    targetId: uuid(),
  }))
  const sameText = isRequestedText('s', sql`excluded.version_id`, textRequester('s'))
  const audited = auditedSchedules(
    'page',
    sql`jsonb_build_object('state', state, 'timeZone', time_zone, 'backdated', backdated,
      'previousVersionId', previous_version_id, 'previousPublishAt', ${iso(sql`previous_due_at`)},
      'withoutMerge', nullif(is_seen AND ${differsInBase(sql`version_id`, sql`base_id`, sql`previous_id`)}, FALSE))`,
  )

  const { armedFor, shared } = await queryOne<{ armedFor: Date | null; shared: string[] }>(
    tx,
    sql`
    WITH change AS (
      SELECT d.id AS document_id, d.collection_id, s.target_id, target."versionId" AS version_id,
        CASE WHEN s.version_id IS NOT DISTINCT FROM target."versionId" THEN coalesce(s.target_id, target."targetId")
          ELSE target."targetId" END AS new_target_id,
        ${kind}::schedule_kind AS kind, ${kind === 'publish'} AND target.kept IS NOT TRUE AS pins_draft,
        ${kind === 'correct' ? 'correction' : 'own'}::schedule_group AS group_type, ${undo?.releaseId ?? null}::uuid AS release_id,
        CASE WHEN d.collection_id = ANY(${uuids(armedIn)}) THEN 'armed' ELSE 'needs_approval' END AS state,
        coalesce(target.trigger, ${time ? (time.trigger ?? 'instant') : null}::schedule_trigger, s.trigger) AS trigger,
        coalesce(target.at, ${time?.at ?? null}::timestamp, s.due_at) AS due_at,
        coalesce(target."timeZone", ${time?.timeZone ?? null}::text, s.time_zone) AS time_zone,
        coalesce(target.backdated, ${time?.backdated ?? null}::boolean, s.backdated) AS backdated,
        coalesce(target.redate, s.redate, FALSE) AS redate, target."previousId" AS shown_id, s.previous_id AS stored_id,
        s.target_id IS NOT NULL AND (target."sawSchedule" IS TRUE OR ${action === 'schedule.confirmed'}) AS saw_stored,
        s.version_id AS previous_version_id, s.due_at AS previous_due_at, others.*
      FROM jsonb_to_recordset(${jsonb(rows)}) AS target(id uuid, "targetId" uuid, "versionId" uuid, "previousId" uuid,
        "sawSchedule" boolean, kept boolean, trigger schedule_trigger, at timestamp, "timeZone" text, backdated boolean, redate boolean)
      CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = target.id LIMIT 1) d
      LEFT JOIN LATERAL (SELECT * FROM schedules WHERE document_id = d.id AND kind = ${kind}::schedule_kind LIMIT 1) s ON TRUE
      CROSS JOIN LATERAL (
        SELECT count(*) > 0 AS is_shared, bool_or(kind IS NULL) IS TRUE AS is_in_release FROM schedules
        WHERE document_id = d.id AND target_id IS DISTINCT FROM s.target_id
      ) others
    ), page AS MATERIALIZED (
      SELECT change.*, previous.id AS previous_id, previous.is_live, base.id AS base_id,
        NOT is_in_release OR (previous.id = shown_id) IS TRUE OR saw_stored AND previous.id IS NOT DISTINCT FROM stored_id
          OR NOT ${differsInBase(sql`version_id`, sql`base.id`, sql`previous.id`)} AS is_seen
      FROM change
      LEFT JOIN LATERAL ${previousOf('change')} previous ON version_id IS NOT NULL
      LEFT JOIN LATERAL (
        SELECT CASE WHEN kind = 'correct' THEN previous.id ELSE ${baseOf('v', sql`previous.id`, sql`target_id`)} END AS id
        FROM versions v WHERE v.id = version_id LIMIT 1
      ) base ON TRUE
    ), armed AS (
      INSERT INTO schedules AS s (target_id, document_id, workspace_id, collection_id, version_id, pins_draft, redate,
        previous_id, previous_is_live, base_id, group_type, release_id, deployment_id,
        trigger, due_at, ready_at, time_zone, backdated, state, scheduled_by, authorized_by, authorized_at)
      SELECT new_target_id, document_id, ${ctx.workspace.id}::uuid, collection_id, version_id, pins_draft, redate,
        CASE WHEN is_seen THEN previous_id ELSE base_id END, is_live IS TRUE,
        CASE WHEN is_seen THEN ${acceptedBase(sql`version_id`, sql`base_id`, sql`previous_id`)} ELSE base_id END,
        group_type, release_id, ${undo?.deploymentId ?? null}::uuid,
        trigger, due_at, due_at, time_zone, backdated, state::schedule_state, ${actor}, ${actor}, (SELECT utc_now())
      FROM page
      ON CONFLICT (document_id, kind) DO UPDATE SET
        target_id = excluded.target_id, version_id = excluded.version_id, pins_draft = excluded.pins_draft,
        previous_id = excluded.previous_id, previous_is_live = excluded.previous_is_live, base_id = excluded.base_id,
        state = excluded.state, trigger = excluded.trigger, due_at = excluded.due_at, ready_at = excluded.ready_at,
        time_zone = excluded.time_zone, backdated = excluded.backdated, redate = excluded.redate,
        authorized_by = excluded.authorized_by, authorized_at = excluded.authorized_at,
        text_requested_by = CASE WHEN ${sameText} THEN s.text_requested_by ELSE excluded.authorized_by END,
        text_accepted_by = CASE WHEN ${sameText} AND s.previous_id IS NOT DISTINCT FROM excluded.previous_id THEN s.text_accepted_by END,
        suspension = NULL, attempts = 0, last_error = NULL, deployment_id = excluded.deployment_id
    ), audited AS (${recordEvents(ctx, action, audited)})
    SELECT min(due_at) FILTER (WHERE state = 'armed') AS "armedFor",
      coalesce(array_agg(document_id::text) FILTER (WHERE is_shared), '{}') AS shared
    FROM page`,
  )
  await reviewTimelines(tx, ctx, shared, kind !== 'correct' ? 'base_changed' : undo ? 'reverted' : 'corrected')
  if (kind === 'publish' && action === 'schedule.created')
    await linkDeliverables(tx, ctx, uuids(targets.map(({ id }) => id)))
  if (armedFor) ctx.wakeSweep?.({ armedFor })
}

/** Reads the collections afresh, because their rules may have changed between the request's start and its locks. */
async function collectionsWithoutApproval(tx: Queryable, ctx: Context): Promise<string[]> {
  const collections = await tx.collection.findMany({ where: { workspaceId: ctx.workspace.id } })
  return collections.filter((each) => waitsFor(hasBuiltSite(ctx), each) !== 'approval').map(({ id }) => id)
}

/** The time of a change that is asked for at once, and must wait for its approval or its build. */
export function atOnce({ workspace }: Context, now: Date): ScheduledTime {
  return { at: now, timeZone: workspace.timeZone, backdated: false, trigger: 'ready' }
}
