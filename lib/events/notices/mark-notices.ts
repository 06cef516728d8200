import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { ifGiven, sql, uuids } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { idSchema, instantSchema, isUuid, listSchema } from '@/lib/platform/schemas'
import { isInInbox, requireInbox } from './visible-notices'

/** Marks the actor's own notices read or unread. An id that names none of them changes nothing. */
export const markNotices = operation({
  input: z.strictObject({
    read: z.boolean(),
    ids: listSchema(idSchema, LIMITS.listItems).optional().describe('Without it, the whole inbox'),
    through: instantSchema.optional().describe('The `at` of the newest notice seen. Later news is left as it is'),
  }),
  output: z.object({ changed: z.int() }),
  http: {
    method: 'POST',
    path: '/notices/mark',
    summary: 'Mark notices read or unread',
    description: 'Without ids it marks the whole inbox. A notice whose at is later than through is left as it is.',
  },
  desk: 'action',
  async run(ctx, { read, ids, through }): Promise<{ changed: number }> {
    requireInbox(ctx)
    const changed = await ctx.db.transaction(
      (tx) => tx.$executeRaw`
        UPDATE notices SET read_at = CASE WHEN ${read} THEN (SELECT utc_now()) END
        WHERE ${ifGiven(through, (at) => sql`at <= ${new Date(at)}::timestamp`)} AND id = ANY(ARRAY(
          SELECT id FROM notices n WHERE ${isInInbox('n', ctx)} AND (n.read_at IS NULL) = ${read}
            AND ${ifGiven(ids, (all) => sql`n.id = ANY(${uuids(all.filter(isUuid))})`)}))`,
    )
    return { changed }
  },
})
