import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { configSchema, type Config } from '@/lib/platform/config/config'
import { queryOne, sql } from '@/lib/platform/db/sql'
import { schedulerHealthFor, schedulerHealthSchema } from '@/lib/publishing/deployments/scheduler-health'

export type HookName = keyof Config['hooks']

/** How the operator has set this server up. It holds no secret, address or path. */
const serverStatusSchema = z
  .object({
    scheduler: schedulerHealthSchema,
    trigger: z
      .enum(['ticker', 'cron', 'none'])
      .describe("What starts this instance's sweeps. With none, only another instance can"),
    lookaheadSeconds: z.int(),
    cohortLimit: z.int(),
    hooks: z.array(configSchema.shape.hooks.unwrap().keyof()),
    hookTimeoutSeconds: z.number(),
    singleSignOn: z.boolean(),
    database: z.object({ kind: z.enum(['embedded', 'server']), version: z.string() }),
  })
  .meta({ id: 'ServerStatus' })

export type ServerStatus = z.output<typeof serverStatusSchema>

export const getServerStatus = operation({
  output: serverStatusSchema,
  http: { method: 'GET', path: '/status', summary: 'Get the health and set-up of the server' },
  desk: 'query',
  async run(ctx): Promise<ServerStatus> {
    requireAbility(ctx, 'workspace.manage')
    const { db, settings, config } = ctx
    const { version } = await queryOne<{ version: string }>(
      db.client,
      sql`SELECT split_part(current_setting('server_version'), ' ', 1) AS version`,
    )
    return {
      scheduler: await schedulerHealthFor(ctx),
      trigger: settings.ticker ? 'ticker' : settings.cronSecret ? 'cron' : 'none',
      lookaheadSeconds: settings.lookaheadSeconds,
      cohortLimit: settings.cohortLimit,
      hooks: (Object.keys(config.hooks) as HookName[]).filter((name) => config.hooks[name]),
      hookTimeoutSeconds: config.hookTimeoutSeconds,
      singleSignOn: settings.sso !== undefined,
      database: { kind: db.embedded ? 'embedded' : 'server', version },
    }
  },
})
