import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { pagingSchema, windowOf, type Page } from '@/lib/core/paging'
import { selectPage } from '@/lib/db/select-page'
import { queryOne, sql } from '@/lib/db/sql'
import { readNotices, type NoticeView } from './notice-view'
import { hasInbox, inbox, unreadNotices } from './visible-notices'

export const listNoticesSchema = pagingSchema.extend({
  show: z.enum(['all', 'unread']).optional().describe('unread leaves out what is resolved, too'),
})

/** The actor's inbox, newest first. A token reads its owner's, as far as it may see itself. */
export async function listNotices(ctx: Context, input: z.output<typeof listNoticesSchema>): Promise<Page<NoticeView>> {
  const from = input.show === 'unread' ? unreadNotices(ctx) : inbox(ctx)
  const listing = { from, at: sql`n.at`, id: sql`n.id`, order: 'newest first' } as const
  const page = await selectPage(ctx.db.client, listing, windowOf(input))
  return { ...page, items: await readNotices(ctx, page.items) }
}

export async function countUnread(ctx: Context): Promise<number> {
  if (!hasInbox(ctx)) return 0
  const statement = sql`SELECT count(*)::int AS count FROM ${unreadNotices(ctx)}`
  return (await queryOne<{ count: number }>(ctx.db.client, statement)).count
}
