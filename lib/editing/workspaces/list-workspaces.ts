import { z } from 'zod'
import type { Principal } from '@/lib/identity/access/actor'
import { workspaceSchema, type Workspace } from '@/lib/identity/access/context'
import { operation, siteOperation } from '@/lib/identity/access/operation'
import type { Runtime } from '@/lib/platform/runtime'
import { isWorkspacePaused } from '@/lib/publishing/schedules/get-pause'

/** A context lacks `paused`, because every public read would have to look it up. */
export const workspaceViewSchema = workspaceSchema
  .extend({ paused: z.boolean().describe('Whether its schedules are held until someone resumes them') })
  .meta({ id: 'Workspace' })

export type WorkspaceView = z.output<typeof workspaceViewSchema>

export const WORKSPACE_FIELDS = { id: true, slug: true, name: true, timeZone: true, locales: true } as const

export const listWorkspaces = siteOperation({
  output: z.array(workspaceViewSchema),
  http: { method: 'GET', path: '/workspaces', summary: 'List the workspaces that the token may enter' },
  async run(runtime, principal): Promise<WorkspaceView[]> {
    const workspaces = await findWorkspaces(runtime, principal)
    const where = { workspaceId: { in: workspaces.map(({ id }) => id) } }
    const paused = new Set((await runtime.db.client.pause.findMany({ where })).map(({ workspaceId }) => workspaceId))
    return workspaces.map((workspace) => ({ ...workspace, paused: paused.has(workspace.id) }))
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

export const getWorkspace = operation({
  output: workspaceViewSchema.extend({ abilities: z.array(z.string()).readonly() }),
  http: { method: 'GET', path: '', summary: 'Get the workspace, with the abilities that the token holds in it' },
  async run(ctx): Promise<WorkspaceView & { abilities: readonly string[] }> {
    return { ...ctx.workspace, paused: await isWorkspacePaused(ctx.db.client, ctx), abilities: ctx.abilities }
  },
})
