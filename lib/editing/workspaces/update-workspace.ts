import { isDeepStrictEqual } from 'node:util'
import type { Workspace } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import { isWorkspacePaused } from '@/lib/publishing/schedules/get-pause'
import { createWorkspaceSchema } from './create-workspace'
import { WORKSPACE_FIELDS } from './list-workspaces'
import { workspaceViewSchema, type WorkspaceView } from './workspace-view'

/** The slug cannot be changed, because public addresses are made of it. */
export const updateWorkspaceSchema = createWorkspaceSchema.omit({ slug: true }).partial()

/**
 * Changes a workspace's name, zone or locales. No version or schedule changes with it: a document keeps its text in a
 * locale that is removed, and a schedule keeps its instant whatever the default zone becomes.
 */
export const updateWorkspace = operation({
  input: updateWorkspaceSchema,
  output: workspaceViewSchema,
  http: {
    method: 'PATCH',
    path: '',
    summary: 'Change the name, default zone or locales',
    description: 'locales is the whole list. No version and no schedule changes.',
  },
  desk: 'action',
  changesWorkspace: true,
  async run(ctx, input): Promise<WorkspaceView> {
    requireAbility(ctx, 'workspace.manage')
    const where = { id: ctx.workspace.id }
    return ctx.db.transaction(async (tx) => {
      await tx.$executeRaw`SELECT FROM workspaces WHERE id = ${where.id}::uuid FOR NO KEY UPDATE`
      const before = await tx.workspace.findUniqueOrThrow({ where, select: WORKSPACE_FIELDS })
      const after = await tx.workspace.update({ where, data: input, select: WORKSPACE_FIELDS })

      const changed = updateWorkspaceSchema.keyof().options.filter((key) => !isDeepStrictEqual(before[key], after[key]))
      const changedIn = (workspace: Workspace): object =>
        Object.fromEntries(changed.map((key) => [key, workspace[key]]))
      if (changed.length > 0) {
        await recordEvent(tx, ctx, {
          action: 'workspace.updated',
          details: { ...changedIn(after), previous: changedIn(before) },
        })
      }
      return { ...after, paused: await isWorkspacePaused(tx, ctx) }
    })
  },
})
