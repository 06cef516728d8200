import { matchesSearch } from '@/lib/content/documents/list-documents'
import { operation } from '@/lib/identity/access/operation'
import { selectPage } from '@/lib/platform/db/select-page'
import { ifGiven, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { windowOf, type Page } from '@/lib/platform/paging'
import { searchForm } from '@/lib/platform/searchable'
import { listSchedulesSchema } from '@/lib/publishing/schedules/list-schedules'
import { isVisibleChange } from '@/lib/publishing/schedules/schedule-sql'
import { readReleaseSummaries } from './read-releases'
import { isQueuedRelease, releaseInState } from './release-sql'
import type { ReleaseSummary } from './release-view'

const OF_KIND = { publish: sql`s.version_id IS NOT NULL`, unpublish: sql`s.version_id IS NULL`, correct: sql`FALSE` }

/**
 * The releases in the queue, earliest first, by the filters of `listSchedules`. A release passes one that is about pages
 * if any of its items that the actor may see does, and a search also finds it by its name.
 */
export const listQueuedReleases = operation({
  input: listSchedulesSchema,
  desk: 'query',
  async run(ctx, { state, kind, collection, authorizer, publishAt, q, ...paging }): Promise<Page<ReleaseSummary>> {
    const { client } = ctx.db
    const hasItem = (condition: Sql): Sql => sql`EXISTS (
      SELECT FROM schedules s WHERE s.release_id = r.id AND ${isVisibleChange('s', ctx, collection)}
        AND ${ifGiven(kind, (is) => OF_KIND[is])} AND ${condition})`

    async function searchFor(text: string): Promise<Sql> {
      const all = await client.$queryRaw<
        { id: string; name: string }[]
      >`SELECT id, name FROM releases r WHERE ${isQueuedRelease('r', ctx)}`
      const words = searchForm(text).split(/\s+/)
      const named = all.filter(({ name }) => words.every((word) => searchForm(name).includes(word))).map(({ id }) => id)
      return sql`(r.id = ANY(${uuids(named)})
        OR ${hasItem(sql`EXISTS (SELECT FROM documents d WHERE d.id = s.document_id AND ${matchesSearch('d', text)})`)})`
    }

    const from = sql`releases r WHERE ${isQueuedRelease('r', ctx)} AND ${ifGiven(state, (is) => releaseInState('r', is))}
      AND ${ifGiven(authorizer, (id) => sql`${id} IN (r.authorized_by->>'id', r.authorized_by->>'userId')`)}
      AND ${ifGiven(publishAt, (at) => sql`r.due_at = ${new Date(at)}::timestamp`)}
      AND ${ifGiven(kind ?? collection, () => hasItem(sql`TRUE`))} AND ${q ? await searchFor(q) : sql`TRUE`}`
    const listing = { from, at: sql`r.due_at`, id: sql`r.id`, order: 'oldest first', scansAll: true } as const
    const page = await selectPage(client, listing, windowOf(paging))
    return { ...page, items: page.items.length > 0 ? await readReleaseSummaries(client, ctx, page.items) : [] }
  },
})
