import type { Context } from '@/lib/identity/access/context'
import { builtSiteOf } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import type { Badge } from './deployment-sql'
import { setPageCounts, type PageCounts } from './page-counts'
import { markLive, queueDeployment } from './transitions'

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
  const id = await queueDeployment(tx, ctx, { ...kind, plannedAt: at, attempts: isBuilt ? 0 : 1, isApplied: isBuilt })
  await setPageCounts(tx, id, await write(id, at))
  if (isBuilt) ctx.wakeSweep?.({ armedFor: at })
  else await markLive(tx, ctx, id, at)
  return id
}

/** The key of an advisory lock. Changes by hand share it, and a build's decision takes it alone, so that neither overlooks the other. */
export function siteLock({ workspace }: Context): Sql {
  return sql`hashtextextended(${workspace.id}, 0)`
}
