import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { withoutJit } from '@/lib/platform/db/jit'
import { selectPage } from '@/lib/platform/db/select-page'
import { queryOne, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { noticeViewSchema, readNotices, type NoticeView } from './notice-view'
import { inbox, unopenedNotices, unreadNotices } from './visible-notices'

export const listNoticesSchema = pagingSchema.extend({
  show: z.enum(['all', 'unread']).optional().describe('unread leaves out what is resolved, too'),
})

/** The actor's inbox, newest first. A token reads its owner's, as far as it may see itself. */
export const listNotices = operation({
  input: listNoticesSchema,
  output: pageSchema(noticeViewSchema),
  http: { method: 'GET', path: '/notices', summary: "List the inbox of the token's owner, newest first" },
  desk: 'query',
  async run(ctx, input): Promise<Page<NoticeView>> {
    const from = input.show === 'unread' ? unreadNotices(ctx) : inbox(ctx)
    const listing = { from, at: sql`n.at`, id: sql`n.id`, order: 'newest first' } as const
    const window = windowOf(input)
    return withoutJit(ctx.db, async (tx) => {
      const page = await selectPage(tx, listing, window)
      return { ...page, items: await readNotices(tx, ctx, page.items) }
    })
  },
})

/** Every screen asks, so the usual answer of none takes one plain query. */
export async function countUnread(ctx: Context): Promise<number> {
  if (!mayPublishAnywhere(ctx) || (await count(ctx.db.client, unopenedNotices(ctx))) === 0) return 0
  return withoutJit(ctx.db, (tx) => count(tx, unreadNotices(ctx)))
}

async function count(db: Queryable, from: Sql): Promise<number> {
  return (await queryOne<{ count: number }>(db, sql`SELECT count(*)::int AS count FROM ${from}`)).count
}
