import type { Context } from '@/lib/access/context'
import { recordEach } from '@/lib/audit/record'
import type { DocumentState } from '@/lib/content/document-state'
import { whyUnpublishable } from '@/lib/content/status'
import { Refusal } from '@/lib/core/refusal'
import { iso, jsonb, sql, uuids, type Queryable } from '@/lib/db/sql'

export interface ScheduledTime {
  at: Date
  timeZone: string
  backdated: boolean
  /** It stands for Publish now, so its deployment names the person. */
  byHand?: boolean
}

export function requireSchedulingOn({ config }: Context): void {
  if (config.scheduledPublication.enabled) return
  throw new Refusal('INVALID_TRANSITION', 'Scheduling is turned off on this server. Publish now, or ask its operator.')
}

export function requirePublishable({ current, collection }: DocumentState): void {
  const reason = whyUnpublishable(current.status, collection)
  if (reason) throw new Refusal('INVALID_TRANSITION', reason)
}

/** Schedules the locked documents that have no schedule, and reschedules those that have one. */
export async function armAt(
  tx: Queryable,
  ctx: Context,
  documents: DocumentState[],
  time: ScheduledTime,
): Promise<void> {
  const fresh = documents.filter(({ scheduled }) => !scheduled)
  const moved = documents.filter(({ scheduled }) => scheduled)
  if (fresh.length > 0) await arm(tx, ctx, 'schedule.created', fresh, time)
  if (moved.length > 0) await arm(tx, ctx, 'schedule.rescheduled', moved, time)
}

/**
 * Arms each locked document's current version on the actor's authority, and forgets any failed attempts.
 * Without a time, each keeps the one that its schedule has.
 */
export async function arm(
  tx: Queryable,
  ctx: Context,
  action: 'schedule.created' | 'schedule.rescheduled' | 'schedule.confirmed',
  documents: DocumentState[],
  time?: ScheduledTime,
): Promise<void> {
  const actor = jsonb(ctx.actor)
  const audited = sql`
    SELECT ARRAY[collection_id], document_id, title, jsonb_strip_nulls(jsonb_build_object(
      'versionId', version_id, 'publishAt', ${iso(sql`due_at`)}, 'timeZone', time_zone, 'backdated', backdated,
      'previousVersionId', previous_version_id, 'previousPublishAt', ${iso(sql`previous_due_at`)}))
    FROM page`

  const [first] = await tx.$queryRaw<{ armedFor: Date }[]>`
    WITH page AS (
      SELECT d.id AS document_id, d.collection_id, v.id AS version_id, v.title,
        coalesce(${time?.at ?? null}::timestamp, s.due_at) AS due_at,
        coalesce(${time?.timeZone ?? null}::text, s.time_zone) AS time_zone,
        coalesce(${time?.backdated ?? null}::boolean, s.backdated) AS backdated,
        coalesce(${time ? Boolean(time.byHand) : null}::boolean, s.by_hand) AS by_hand,
        s.version_id AS previous_version_id, s.due_at AS previous_due_at
      FROM documents d
      JOIN versions v ON v.id = d.current_version_id
      LEFT JOIN LATERAL (SELECT * FROM schedules WHERE document_id = d.id AND kind = 'publish' LIMIT 1) s ON TRUE
      WHERE d.id = ANY(${uuids(documents.map(({ id }) => id))})
    ), armed AS (
      INSERT INTO schedules (document_id, kind, workspace_id, collection_id, version_id, state, due_at, ready_at,
        time_zone, backdated, by_hand, scheduled_by, authorized_by, authorized_at)
      SELECT document_id, 'publish', ${ctx.workspace.id}::uuid, collection_id, version_id, 'armed', due_at, due_at,
        time_zone, backdated, by_hand, ${actor}, ${actor}, (SELECT utc_now())
      FROM page
      ON CONFLICT (document_id, kind) DO UPDATE SET
        version_id = excluded.version_id, state = 'armed', due_at = excluded.due_at, ready_at = excluded.ready_at,
        time_zone = excluded.time_zone, backdated = excluded.backdated, by_hand = excluded.by_hand,
        authorized_by = excluded.authorized_by, authorized_at = excluded.authorized_at,
        suspension = NULL, attempts = 0, last_error = NULL, deployment_id = NULL
    ), audited AS (${recordEach(ctx, action, audited)})
    SELECT due_at AS "armedFor" FROM page ORDER BY due_at LIMIT 1`
  if (first) ctx.wakeSweep?.(first)
}
