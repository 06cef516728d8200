import type { Principal } from '@/lib/identity/access/actor'
import type { Context, Workspace } from '@/lib/identity/access/context'
import { ignoreUnwritable } from '@/lib/platform/db/errors'
import type { Runtime } from '@/lib/platform/runtime'
import { findWorkspaces } from './list-workspaces'

/** Remembers the workspace that a person has opened. It writes only if that has changed. */
export async function rememberWorkspace({ db, actor, workspace }: Context): Promise<void> {
  await db.client.$executeRaw`
    UPDATE users SET last_workspace_id = ${workspace.id}::uuid
    WHERE id = ${actor.userId}::uuid AND last_workspace_id IS DISTINCT FROM ${workspace.id}::uuid`.catch(
    ignoreUnwritable,
  )
}

/** The workspace that a person opened last, if they may still enter it, or else their first. */
export async function lastWorkspace(runtime: Runtime, principal: Principal): Promise<Workspace | null> {
  const [workspaces, user] = await Promise.all([
    findWorkspaces(runtime, principal),
    runtime.db.client.user.findUnique({ where: { id: principal.actor.userId }, select: { lastWorkspaceId: true } }),
  ])
  return workspaces.find(({ id }) => id === user?.lastWorkspaceId) ?? workspaces[0] ?? null
}
