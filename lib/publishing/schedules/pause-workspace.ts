import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMayPause } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import { builtSiteOf } from '@/lib/platform/config/config'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { pauseViewSchema, readPause, type PauseView } from './get-pause'

/** Stops all of the workspace's schedules from the moment that it answers. Pausing a paused workspace changes nothing. */
export const pauseWorkspace = operation({
  output: pauseViewSchema,
  http: { method: 'PUT', path: '/pause', summary: 'Pause all schedules' },
  desk: 'action',
  async run(ctx): Promise<PauseView> {
    requireMayPause(ctx)
    return ctx.db.transaction(async (tx) => {
      const added = await tx.$executeRaw`
        INSERT INTO pauses (workspace_id, cause, paused_by) VALUES (${ctx.workspace.id}::uuid, 'requested', ${jsonb(ctx.actor)})
        ON CONFLICT DO NOTHING`
      if (added > 0) {
        await endLease(tx, ctx)
        await recordEvent(tx, ctx, { action: 'workspace.paused', details: { cause: 'requested' } })
      }
      return readPause(tx, ctx)
    })
  },
})

/**
 * Ends the workspace's lease, so that a cohort which is written and waits for its instant cannot commit. A job that
 * takes the lease afterwards sees the pause. On a built site the lease ends only if a build is waiting for its instant:
 * any other step may serve a change by hand. The lease is locked first, so that no job moves on meanwhile.
 */
async function endLease(tx: Queryable, ctx: Context): Promise<void> {
  const { workspace } = ctx
  await tx.$executeRaw`
    INSERT INTO leases (workspace_id, holder, token, expires_at) VALUES (${workspace.id}::uuid, gen_random_uuid(), 0, utc_now())
    ON CONFLICT (workspace_id) DO UPDATE SET token = leases.token`
  await tx.$executeRaw`
    UPDATE leases SET token = token + 1, expires_at = least(expires_at, utc_now()) WHERE workspace_id = ${workspace.id}::uuid
      AND (${!builtSiteOf(ctx)} OR EXISTS (SELECT FROM builds WHERE workspace_id = ${workspace.id}::uuid AND state = 'waiting'))`
}
