import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { collectionIdsWhereMay, requireAbility } from '@/lib/identity/access/permissions'
import { uuids } from '@/lib/platform/db/sql'

const localeUsageSchema = z
  .object({
    id: z.string().describe('The language tag'),
    documents: z.int().describe('Those that the caller may read, whose current version has it'),
    livePages: z.int(),
  })
  .meta({ id: 'LocaleUsage' })

export type LocaleUsage = z.output<typeof localeUsageSchema>

/** What is written in each locale, which tells what removing one or making it the default will touch. */
export const listLocales = operation({
  output: z.array(localeUsageSchema),
  http: { method: 'GET', path: '/locales', summary: 'Count what is written in each locale' },
  desk: 'query',
  async run(ctx): Promise<LocaleUsage[]> {
    requireAbility(ctx, 'workspace.manage')
    return ctx.db.client.$queryRaw`
      SELECT locale AS id, count(*) FILTER (WHERE NOT live)::int AS documents, count(*) FILTER (WHERE live)::int AS "livePages"
      FROM version_locales JOIN (
        SELECT current_version_id AS version_id, FALSE AS live FROM documents
        WHERE collection_id = ANY(${uuids(collectionIdsWhereMay(ctx, 'read'))})
        UNION ALL
        SELECT version_id, TRUE FROM live_pages WHERE workspace_id = ${ctx.workspace.id}::uuid
      ) used USING (version_id)
      GROUP BY locale ORDER BY locale`
  },
})
