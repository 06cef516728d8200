import type { Principal } from '@/lib/identity/access/actor'
import type { Workspace } from '@/lib/identity/access/context'
import type { Runtime } from '@/lib/platform/runtime'

export const WORKSPACE_FIELDS = { id: true, slug: true, name: true, timeZone: true, locales: true } as const

/** The workspaces that the principal may enter, by name. */
export async function listWorkspaces({ db }: Runtime, principal: Principal): Promise<Workspace[]> {
  const { actor, isSiteAdmin, confinedTo } = principal
  return db.client.workspace.findMany({
    where: { id: confinedTo?.workspaceId, memberships: isSiteAdmin ? undefined : { some: { userId: actor.userId } } },
    orderBy: [{ name: 'asc' }, { slug: 'asc' }],
    select: WORKSPACE_FIELDS,
  })
}
