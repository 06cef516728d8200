import { z } from 'zod'
import { isArmed, isPaused } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMayPause } from '@/lib/identity/access/permissions'
import { recordEvent } from '@/lib/identity/audit/record'
import { fragment, queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { NOT_PAUSED, pauseViewSchema } from './get-pause'
import { subjectId, subjectKind } from './queue-notices'
import { isVisibleChange } from './schedule-sql'
import { suspendSchedules } from './suspend-schedules'

const resumedSchema = pauseViewSchema
  .extend({
    suspended: z
      .int()
      .describe('How many schedules and releases now need re-confirmation, of those the caller may see'),
  })
  .meta({ id: 'Resumed' })

export type Resumed = z.output<typeof resumedSchema>

/** Ends a pause, if there is one. Each paused schedule whose instant has passed is suspended, even if it was overdue before. */
export const resumeWorkspace = operation({
  output: resumedSchema,
  http: { method: 'DELETE', path: '/pause', summary: 'Resume, and suspend the schedules whose time has passed' },
  desk: 'action',
  async run(ctx): Promise<Resumed> {
    requireMayPause(ctx)
    const workspaceId = ctx.workspace.id
    return ctx.db.transaction(async (tx) => {
      const [pause] = await tx.$queryRaw<{ cause: 'requested' | 'restored'; pausedAt: Date; now: Date }[]>`
        SELECT cause::text, paused_at AS "pausedAt", utc_now() AS now FROM pauses WHERE workspace_id = ${workspaceId}::uuid FOR UPDATE`
      if (!pause) return { ...NOT_PAUSED, suspended: 0 }
      const { cause, pausedAt, now } = pause

      const paused = fragment((s) => sql`${s}.workspace_id = ${workspaceId}::uuid AND ${isPaused(s)} AND ${isArmed(s)}`)
      const due = fragment((s) => sql`${paused(s)} AND ${s}.due_at <= ${now}::timestamp`)
      await tx.$executeRaw`
        SELECT FROM documents WHERE id IN (SELECT document_id FROM schedules s WHERE ${due('s')}) ORDER BY id FOR NO KEY UPDATE`
      const { suspended } = await queryOne<{ suspended: number }>(
        tx,
        sql`SELECT count(DISTINCT CASE WHEN kind IS NULL THEN release_id ELSE target_id END)::int AS suspended
          FROM schedules s WHERE ${isVisibleChange('s', ctx)} AND ${due('s')}`,
      )
      // The warnings of this pause are forgotten, so that another pause, or a real delay, is reported afresh.
      await tx.$executeRaw`
        DELETE FROM watches WHERE (subject_id, kind) IN (
          SELECT ${subjectId('s')}, ${subjectKind('s')} FROM schedules s WHERE ${paused('s')})`
      await suspendSchedules(tx, ctx, due, cause === 'restored' ? 'backup_restored' : 'paused')
      await tx.pause.delete({ where: { workspaceId } })
      await recordEvent(tx, ctx, { action: 'workspace.resumed', details: { cause, pausedAt } })
      await wakeForNextSlot(tx, ctx)
      return { ...NOT_PAUSED, suspended }
    })
  },
})

async function wakeForNextSlot(tx: Queryable, ctx: Context): Promise<void> {
  const where = { workspaceId: ctx.workspace.id, state: 'armed' } as const
  const next = await tx.schedule.findFirst({ where, select: { dueAt: true }, orderBy: { dueAt: 'asc' } })
  if (next?.dueAt) ctx.wakeSweep?.({ armedFor: next.dueAt })
}
