import type { Context } from '@/lib/access/context'
import { requireAbility } from '@/lib/access/permissions'
import type { Config } from '@/lib/config/config'
import { queryOne, sql } from '@/lib/db/sql'
import { schedulerHealth, type SchedulerHealth } from '@/lib/publishing/scheduler-health'

export type HookName = keyof Config['hooks']

/** How the operator has set this server up. It holds no secret, address or path. */
export interface ServerStatus {
  scheduler: SchedulerHealth
  /** What starts this instance's sweeps. With `none`, only another instance can. */
  trigger: 'ticker' | 'cron' | 'none'
  lookaheadSeconds: number
  cohortLimit: number
  hooks: HookName[]
  hookTimeoutSeconds: number
  database: { kind: 'embedded' | 'server'; version: string }
}

export async function getServerStatus(ctx: Context): Promise<ServerStatus> {
  requireAbility(ctx, 'workspace.manage')
  const { db, settings, config } = ctx
  const { version } = await queryOne<{ version: string }>(
    db.client,
    sql`SELECT split_part(current_setting('server_version'), ' ', 1) AS version`,
  )
  return {
    scheduler: await schedulerHealth(ctx),
    trigger: settings.ticker ? 'ticker' : settings.cronSecret ? 'cron' : 'none',
    lookaheadSeconds: settings.lookaheadSeconds,
    cohortLimit: settings.cohortLimit,
    hooks: (Object.keys(config.hooks) as HookName[]).filter((name) => config.hooks[name]),
    hookTimeoutSeconds: config.hookTimeoutSeconds,
    database: { kind: db.embedded ? 'embedded' : 'server', version },
  }
}
