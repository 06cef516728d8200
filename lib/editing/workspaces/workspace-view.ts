import { z } from 'zod'
import { workspaceSchema, type Workspace } from '@/lib/identity/access/context'
import type { Runtime } from '@/lib/platform/runtime'

export const workspaceViewSchema = workspaceSchema
  .extend({ paused: z.boolean().describe('Whether its schedules are held until someone resumes them') })
  .meta({ id: 'Workspace' })

export type WorkspaceView = z.output<typeof workspaceViewSchema>

/** Adds `paused` to workspaces. A context lacks that field, because every public read would have to look it up. */
export async function viewWorkspaces({ db }: Runtime, workspaces: Workspace[]): Promise<WorkspaceView[]> {
  const pauses = await db.client.pause.findMany({ where: { workspaceId: { in: workspaces.map(({ id }) => id) } } })
  const paused = new Set(pauses.map(({ workspaceId }) => workspaceId))
  return workspaces.map((workspace) => ({ ...workspace, paused: paused.has(workspace.id) }))
}
