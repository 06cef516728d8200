import { releaseState } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { SLOT_ACTIONS, type AuditAction } from '@/lib/identity/audit/actions'
import { recordEvents } from '@/lib/identity/audit/record'
import { iso, jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { releaseAudience } from './release-sql'

/**
 * Records an event about a whole release, as that now stands. Only an event that publishers alone see has its time.
 * Everyone sees an event with no collections, so that of a release with no pages is filed under `whileEmpty`.
 */
export async function recordReleaseEvent(
  tx: Queryable,
  ctx: Context,
  action: AuditAction,
  releaseId: string,
  details: Record<string, unknown> = {},
  whileEmpty: string[] = collectionIdsWhereMay(ctx, 'publish'),
): Promise<void> {
  const slot = sql`jsonb_build_object('state', ${releaseState('r')}, 'publishAt', ${iso(sql`due_at`)}, 'timeZone', time_zone)`
  const audited = sql`
    SELECT coalesce(nullif(${releaseAudience('r')}, '{}'), ${uuids(whileEmpty)}), NULL::uuid, NULL::text,
      jsonb_strip_nulls(jsonb_build_object('releaseId', id, 'name', name)
        || ${SLOT_ACTIONS.includes(action) ? slot : jsonb({})} || ${jsonb(details)})
    FROM releases r WHERE id = ${releaseId}::uuid`
  await tx.$executeRaw(recordEvents(ctx, action, audited))
}
