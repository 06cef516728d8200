import { z } from 'zod'
import type { Principal } from '@/lib/identity/access/actor'
import type { Workspace } from '@/lib/identity/access/context'
import { siteOperation } from '@/lib/identity/access/operation'
import type { Runtime } from '@/lib/platform/runtime'
import { viewWorkspaces, workspaceViewSchema, type WorkspaceView } from './workspace-view'

export const WORKSPACE_FIELDS = { id: true, slug: true, name: true, timeZone: true, locales: true } as const

export const listWorkspaces = siteOperation({
  output: z.array(workspaceViewSchema),
  http: { method: 'GET', path: '/workspaces', summary: 'List the workspaces that the token may enter' },
  async run(runtime, principal): Promise<WorkspaceView[]> {
    return viewWorkspaces(runtime, await findWorkspaces(runtime, principal))
  },
})

/** The workspaces that the principal may enter, by name. */
export async function findWorkspaces({ db }: Runtime, principal: Principal): Promise<Workspace[]> {
  const { actor, isSiteAdmin, confinedTo } = principal
  return db.client.workspace.findMany({
    where: { id: confinedTo?.workspaceId, memberships: isSiteAdmin ? undefined : { some: { userId: actor.userId } } },
    orderBy: [{ name: 'asc' }, { slug: 'asc' }],
    select: WORKSPACE_FIELDS,
  })
}
