import type { DocumentState } from '@/lib/content/documents/document-state'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { iso, jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import type { ResolvedTime } from '@/lib/platform/time/time-input'
import { textRequester } from './approval-sql'
import { linkDeliverables } from './link-deliverables'
import { requireInOrder } from './obstacles'
import { auditedSchedules } from './schedule-sql'
import type { Target } from './targets'
import { waitsFor } from './waits-for'

export interface ScheduledTime extends ResolvedTime {
  /** The change was asked for at once, with no time, so its deployment names the person and not the scheduler. */
  byHand?: boolean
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
  undo?: { deploymentId: string; revertsId: string; needsApproval: boolean }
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
 * collection wants a second person it asks for their approval instead. Every schedule is made here, so none can skip that.
 * The actor asks for the time, and for the text only if the version differs from the one that was scheduled.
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
  const rows = targets.map(({ time: own, ...target }) => (own ? { ...target, byHand: false, ...own } : target))
  // The schedule is armed again on a version that a known person has asked for already.
  const sameText = sql`s.version_id IS NOT DISTINCT FROM excluded.version_id AND ${textRequester('s')}->>'userId' IS NOT NULL`
  const audited = auditedSchedules(
    'page',
    sql`jsonb_build_object('state', state, 'timeZone', time_zone, 'backdated', backdated,
      'previousVersionId', previous_version_id, 'previousPublishAt', ${iso(sql`previous_due_at`)})`,
  )

  const [first] = await tx.$queryRaw<{ armedFor: Date }[]>`
    WITH page AS (
      SELECT d.id AS document_id, ${kind}::schedule_kind AS kind, d.collection_id, target."versionId" AS version_id,
        coalesce(target.kept, FALSE) AS kept, ${undo?.revertsId ?? null}::uuid AS reverts_id,
        CASE WHEN d.collection_id = ANY(${uuids(armedIn)}) THEN 'armed' ELSE 'needs_approval' END AS state,
        coalesce(target.at, ${time?.at ?? null}::timestamp, s.due_at) AS due_at,
        coalesce(target."timeZone", ${time?.timeZone ?? null}::text, s.time_zone) AS time_zone,
        coalesce(target.backdated, ${time?.backdated ?? null}::boolean, s.backdated) AS backdated,
        coalesce(target."byHand", ${time ? Boolean(time.byHand) : null}::boolean, s.by_hand) AS by_hand,
        coalesce(target.redate, s.redate, FALSE) AS redate,
        s.version_id AS previous_version_id, s.due_at AS previous_due_at
      FROM jsonb_to_recordset(${jsonb(rows)})
        AS target(id uuid, "versionId" uuid, kept boolean, at timestamp, "timeZone" text, backdated boolean, "byHand" boolean,
          redate boolean)
      CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = target.id LIMIT 1) d
      LEFT JOIN LATERAL (SELECT * FROM schedules WHERE document_id = d.id AND kind = ${kind}::schedule_kind LIMIT 1) s ON TRUE
    ), armed AS (
      INSERT INTO schedules AS s (document_id, kind, workspace_id, collection_id, version_id, kept, reverts_id, deployment_id,
        state, due_at, ready_at, time_zone, backdated, redate, by_hand, scheduled_by, authorized_by, authorized_at)
      SELECT document_id, kind, ${ctx.workspace.id}::uuid, collection_id, version_id, kept, reverts_id, ${undo?.deploymentId ?? null}::uuid,
        state::schedule_state, due_at, due_at, time_zone, backdated, redate, by_hand, ${actor}, ${actor}, (SELECT utc_now())
      FROM page
      ON CONFLICT (document_id, kind) DO UPDATE SET
        version_id = excluded.version_id, kept = excluded.kept, state = excluded.state,
        due_at = excluded.due_at, ready_at = excluded.ready_at,
        time_zone = excluded.time_zone, backdated = excluded.backdated, redate = excluded.redate, by_hand = excluded.by_hand,
        authorized_by = excluded.authorized_by, authorized_at = excluded.authorized_at,
        text_requested_by = CASE WHEN ${sameText} THEN s.text_requested_by ELSE excluded.authorized_by END,
        text_accepted_by = CASE WHEN ${sameText} THEN s.text_accepted_by END,
        suspension = NULL, attempts = 0, last_error = NULL, deployment_id = excluded.deployment_id
    ), audited AS (${recordEvents(ctx, action, audited)})
    SELECT due_at AS "armedFor" FROM page WHERE state = 'armed' ORDER BY due_at LIMIT 1`
  if (kind === 'publish' && action === 'schedule.created')
    await linkDeliverables(
      tx,
      ctx,
      targets.map(({ id }) => id),
    )
  if (first) ctx.wakeSweep?.(first)
}

/** Reads the collections afresh, because their rules may have changed between the request's start and its locks. */
export async function collectionsWithoutApproval(tx: Queryable, ctx: Context): Promise<string[]> {
  const collections = await tx.collection.findMany({ where: { workspaceId: ctx.workspace.id } })
  return collections.filter((each) => waitsFor(hasBuiltSite(ctx), each) !== 'approval').map(({ id }) => id)
}

/** The time of a change that is asked for at once, and must wait for its approval or its build. */
export function atOnce({ workspace }: Context, now: Date): ScheduledTime {
  return { at: now, timeZone: workspace.timeZone, backdated: false, byHand: true }
}
