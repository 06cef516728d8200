import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { withoutJit } from '@/lib/platform/db/jit'
import { selectPage } from '@/lib/platform/db/select-page'
import { fragment, queryOne, sql, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { noticeViewSchema, readNotices, type NoticeView } from './notice-view'
import { hasPage, isInInbox, isOwnNotice, stillApplies, visibleTo } from './visible-notices'

const isUnopened = fragment((n, ctx: Context) => sql`${isOwnNotice(n, ctx)} AND ${n}.in_app AND ${n}.read_at IS NULL`)

/** A resolved notice asks nothing of its reader, and so counts as read even before the sweep has closed it. */
const isUnread = fragment(
  (n, ctx: Context) => sql`${isUnopened(n, ctx)} AND ${hasPage(n, visibleTo(ctx), stillApplies)}`,
)

/** The actor's inbox, newest first. A token reads its owner's, within its own abilities. */
export const listNotices = operation({
  input: pagingSchema.extend({
    show: z.enum(['all', 'unread']).optional().describe('unread leaves out what is resolved, too'),
  }),
  output: pageSchema(noticeViewSchema),
  http: { method: 'GET', path: '/notices', summary: "List the inbox of the token's owner, newest first" },
  desk: 'query',
  async run(ctx, input): Promise<Page<NoticeView>> {
    const from = sql`notices n WHERE ${(input.show === 'unread' ? isUnread : isInInbox)('n', ctx)}`
    const listing = { from, at: sql`n.at`, id: sql`n.id`, order: 'newest first' } as const
    const window = windowOf(input)
    return withoutJit(ctx.db, async (tx) => {
      const page = await selectPage(tx, listing, window)
      return { ...page, items: await readNotices(tx, ctx, page.items) }
    })
  },
})

/** Every screen asks for this count, so the usual answer of none takes one plain query. */
export async function countUnread(ctx: Context): Promise<number> {
  if (!mayPublishAnywhere(ctx) || (await count(ctx.db.client, ctx, isUnopened)) === 0) return 0
  return withoutJit(ctx.db, (tx) => count(tx, ctx, isUnread))
}

async function count(db: Queryable, ctx: Context, isCounted: Fragment<[Context]>): Promise<number> {
  const statement = sql`SELECT count(*)::int AS count FROM notices n WHERE ${isCounted('n', ctx)}`
  return (await queryOne<{ count: number }>(db, statement)).count
}
