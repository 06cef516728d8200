import type { Context } from '@/lib/identity/access/context'
import { requireAbility, requireSiteAdmin } from '@/lib/identity/access/permissions'
import type { Database } from '@/lib/platform/db/database'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { isAdminRole, readAuthority, type Authority } from './authority'

type Work<Result> = (tx: Queryable, by: Authority) => Promise<Result>

/** Whoever asks for something outside any workspace: a principal, or a workspace's context. */
export type Caller = Pick<Context, 'actor'>

/**
 * Runs changes to members, roles and accounts one at a time. One lock covers all workspaces, because the rule for a
 * reset link reads every workspace of its account, and these changes are rare and short.
 */
export function inTeamLock<Result>(db: Database, work: (tx: Queryable) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('presstime team'))`
    return work(tx)
  })
}

/** Runs a change by a workspace's manager, whose authority is read again under the lock in case it has just ended. */
export async function changeTeam<Result>(ctx: Context, work: Work<Result>): Promise<Result> {
  requireAbility(ctx, 'workspace.manage')
  return inTeamLock(ctx.db, async (tx) => work(tx, await requireManager(tx, ctx)))
}

/** Runs a change by a site administrator, whose authority is read again under the lock in case it has just ended. */
export async function changeAsSiteAdmin<Result>(db: Database, caller: Caller, work: Work<Result>): Promise<Result> {
  await requireSiteWide(db.client, caller)
  return inTeamLock(db, async (tx) => work(tx, await requireSiteWide(tx, caller)))
}

export async function requireManager(db: Queryable, { actor, workspace }: Context): Promise<Authority> {
  const by = await readAuthority(db, actor, workspace.id)
  requireAbility(by, 'workspace.manage')
  return by
}

export async function requireSiteWide(db: Queryable, { actor }: Caller): Promise<Authority> {
  const by = await readAuthority(db, actor, null)
  requireSiteAdmin({ isSiteAdmin: by.siteWide, confinedTo: null })
  return by
}

/** Refuses a workspace that has no admin. Call it after writing a change, so that the refusal rolls the change back. */
export async function requireAdminLeft(tx: Queryable, workspaceId: string): Promise<void> {
  const inUse = await tx.role.findMany({ where: { workspaceId, memberships: { some: {} } } })
  if (inUse.some(isAdminRole)) return
  const { name } = await tx.workspace.findUniqueOrThrow({ where: { id: workspaceId } })
  throw new Refusal(
    'CONFLICT',
    `This would leave ${name} without an admin. First give another member a role that holds every ability.`,
  )
}
