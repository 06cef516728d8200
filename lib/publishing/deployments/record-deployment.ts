import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { builtSiteOf } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { iso, jsonb, queryOne, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import type { PageCounts } from './publish-versions'

export type Badge = 'Pages' | 'Removal'

export async function setPageCounts(tx: Queryable, deploymentId: string, counts: PageCounts): Promise<void> {
  await tx.$executeRaw`
    WITH counted AS (SELECT key::uuid AS collection_id, value::int AS pages FROM jsonb_each_text(${jsonb(counts)})),
    dropped AS (
      DELETE FROM deployment_counts
      WHERE deployment_id = ${deploymentId}::uuid AND collection_id NOT IN (SELECT collection_id FROM counted)
    )
    INSERT INTO deployment_counts (deployment_id, collection_id, pages) SELECT ${deploymentId}::uuid, * FROM counted
    ON CONFLICT (deployment_id, collection_id) DO UPDATE SET pages = excluded.pages`
}

/** Marks a deployment live as of `at` or else now, and returns how many milliseconds that is after `expectedAt`. */
export async function markLive(
  tx: Queryable,
  ctx: Context,
  deploymentId: string,
  expectedAt: Date,
  at?: Date,
): Promise<number> {
  const audited = sql`
    SELECT ARRAY(SELECT collection_id FROM deployment_counts WHERE deployment_id = live.id), NULL::uuid, NULL::text,
      jsonb_strip_nulls(jsonb_build_object(
        'deploymentId', id, 'badge', badge, 'plannedAt', ${iso(sql`planned_at`)}, 'lateMs', late_ms, 'revertsId', reverts_id))
    FROM live`
  const { lateMs } = await queryOne<{ lateMs: number }>(
    tx,
    sql`
      WITH live AS (
        UPDATE deployments SET status = 'live', error = NULL, ready_at = NULL, live_at = now,
          late_ms = extract(epoch FROM now - ${expectedAt}::timestamp) * 1000
        FROM coalesce(${at ?? null}::timestamp, utc_now()) now WHERE id = ${deploymentId}::uuid
        RETURNING deployments.*
      ), audited AS (${recordEvents(ctx, 'deployment.live', audited)})
      SELECT late_ms AS "lateMs" FROM live`,
  )
  return lateMs
}

/** Records a change that the actor makes to the live site by hand. `write` makes the change. A built site follows later. */
export async function deployNow(
  tx: Queryable,
  ctx: Context,
  kind: { badge: Badge; revertsId?: string },
  write: (deploymentId: string, at: Date) => Promise<PageCounts>,
): Promise<string> {
  const isBuilt = builtSiteOf(ctx) !== undefined
  if (isBuilt) await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(${siteLock(ctx)})`
  const at = await databaseNow(tx)
  const progress = isBuilt ? { attempts: 0, appliedAt: at, readyAt: at } : { attempts: 1 }
  const { id } = await tx.deployment.create({
    data: {
      workspaceId: ctx.workspace.id,
      status: 'queued',
      ...kind,
      initiator: ctx.actor,
      plannedAt: at,
      ...progress,
    },
  })
  await setPageCounts(tx, id, await write(id, at))
  if (isBuilt) ctx.wakeSweep?.({ armedFor: at })
  else await markLive(tx, ctx, id, at)
  return id
}

/** Changes by hand share this advisory lock, and a build's decision takes it alone, so that neither overlooks the other. */
export function siteLock({ workspace }: Context): Sql {
  return sql`hashtextextended(${workspace.id}, 0)`
}
