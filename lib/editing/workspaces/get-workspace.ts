import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { isWorkspacePaused } from '@/lib/publishing/schedules/get-pause'
import { workspaceViewSchema, type WorkspaceView } from './workspace-view'

export const getWorkspace = operation({
  output: workspaceViewSchema.extend({ abilities: z.array(z.string()).readonly() }),
  http: { method: 'GET', path: '', summary: 'Get the workspace, with the abilities that the token holds in it' },
  async run(ctx): Promise<WorkspaceView & { abilities: readonly string[] }> {
    return { ...ctx.workspace, paused: await isWorkspacePaused(ctx.db.client, ctx), abilities: ctx.abilities }
  },
})
