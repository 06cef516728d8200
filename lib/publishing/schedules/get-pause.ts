import { z } from 'zod'
import { isPaused } from '@/lib/content/documents/schedule-progress'
import { actorViewSchema } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { iso, sql, type Queryable } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import { isQueuedRelease, releaseInState } from '@/lib/publishing/releases/release-sql'
import { isVisibleSchedule } from './schedule-sql'

export const pauseViewSchema = z
  .object({
    paused: z.boolean(),
    cause: z.enum(['requested', 'restored']).nullable().describe('restored: the workspace was restored from a backup'),
    pausedBy: actorViewSchema.nullable(),
    pausedAt: isoSchema.nullable(),
    waiting: z.int().describe('The armed schedules and releases that it holds, of those that the caller may see'),
    due: z.int().describe('How many of those are past their instant, and so need re-confirmation on resuming'),
  })
  .meta({ id: 'Pause' })

export type PauseView = z.output<typeof pauseViewSchema>

export const NOT_PAUSED: PauseView = { paused: false, cause: null, pausedBy: null, pausedAt: null, waiting: 0, due: 0 }

export const getPause = operation({
  output: pauseViewSchema,
  http: { method: 'GET', path: '/pause', summary: 'Get whether publishing is paused, and how much is waiting' },
  run(ctx): Promise<PauseView> {
    return readPause(ctx.db.client, ctx)
  },
})

export async function readPause(db: Queryable, ctx: Context): Promise<PauseView> {
  const [pause] = await db.$queryRaw<PauseView[]>`
    SELECT TRUE AS paused, p.cause::text, p.paused_by - 'userId' AS "pausedBy", ${iso(sql`p.paused_at`)} AS "pausedAt", held.*
    FROM pauses p, LATERAL (
      SELECT count(*)::int AS waiting, (count(*) FILTER (WHERE due_at <= (SELECT utc_now())))::int AS due FROM (
        SELECT due_at FROM schedules s WHERE ${isVisibleSchedule('s', ctx)} AND s.workspace_id = p.workspace_id AND ${isPaused('s')}
        UNION ALL SELECT due_at FROM releases r WHERE ${isQueuedRelease('r', ctx)} AND ${releaseInState('r', 'paused')}
      ) paused
    ) held
    WHERE p.workspace_id = ${ctx.workspace.id}::uuid`
  return pause ?? NOT_PAUSED
}

export async function isWorkspacePaused(db: Queryable, { workspace }: Context): Promise<boolean> {
  return (await db.pause.count({ where: { workspaceId: workspace.id } })) > 0
}
