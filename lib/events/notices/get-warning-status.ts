import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { iso, queryOne, sql } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'

const channel = {
  configured: z.boolean(),
  triedAt: isoSchema.nullable(),
  error: z.string().nullable().describe('Why the last attempt failed, if it did'),
}

const warningStatusSchema = z
  .object({
    mail: z.object({
      ...channel,
      sentAt: isoSchema.nullable(),
      waiting: z.int().describe("This workspace's messages that have yet to be sent"),
    }),
    heartbeat: z.object(channel),
  })
  .meta({ id: 'WarningStatus' })

export type WarningStatus = z.output<typeof warningStatusSchema>

export const getWarningStatus = operation({
  output: warningStatusSchema,
  http: {
    method: 'GET',
    path: '/status/warnings',
    summary: 'Get whether mail and the heartbeat are set up and working',
    description: 'It needs workspace.manage.',
  },
  desk: 'query',
  async run(ctx): Promise<WarningStatus> {
    requireAbility(ctx, 'workspace.manage')
    const { db, settings, workspace } = ctx
    return queryOne(
      db.client,
      sql`
        SELECT json_build_object('configured', ${settings.mail !== undefined}::boolean, 'triedAt', ${iso(sql`m.tried_at`)},
            'error', m.error, 'sentAt', ${iso(sql`m.sent_at`)},
            'waiting', (SELECT count(*) FROM mailboxes WHERE workspace_id = w.id)) AS mail,
          json_build_object('configured', ${settings.heartbeatUrl !== undefined}::boolean,
            'triedAt', ${iso(sql`h.pinged_at`)}, 'error', h.error) AS heartbeat
        FROM workspaces w LEFT JOIN mail_outcomes m ON m.workspace_id = w.id LEFT JOIN heartbeat_ping h ON TRUE
        WHERE w.id = ${workspace.id}::uuid`,
    )
  },
})
