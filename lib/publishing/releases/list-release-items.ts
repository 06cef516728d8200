import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { fragment, ifGiven, queryOne, sql, uuids } from '@/lib/platform/db/sql'
import { pageSchema, pagingSchema, type Page } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import { isUuid } from '@/lib/platform/schemas'
import { ofDocuments, ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { findRelease, itemCollectionIds, releaseIdSchema } from './find-release'
import { itemViewSchema, readItems, readLiveItems, type ItemView } from './item-view'
import { checkedItems, ITEM_FILTERS } from './readiness'
import { warnedItems } from './warnings'

export const listReleaseItems = operation({
  input: releaseIdSchema.extend({
    ...pagingSchema.shape,
    only: z
      .enum(['blocked', 'not_ready', 'unreviewed', 'base_changed', 'warned'])
      .optional()
      .describe(
        'The items with a problem that blocks the release, all those that a split would move, those below their review rule, those with a changed base, or those with a warning',
      ),
  }),
  output: pageSchema(itemViewSchema),
  http: {
    method: 'GET',
    path: '/releases/{releaseId}/items',
    summary: "List a release's items, with their problems",
    description:
      'It lists those that the caller may edit or publish. Once the release is live, they are the pages that it changed.',
  },
  desk: 'query',
  async run(ctx, { releaseId, only, limit = 50, cursor }): Promise<Page<ItemView>> {
    const { client } = ctx.db
    const release = await findRelease(client, ctx, releaseId)
    const { id, isApplied } = release
    if (cursor && !isUuid(cursor))
      throw new Refusal('VALIDATION', 'cursor: Pass the nextCursor of the page before, unchanged.')
    const inRelease = isApplied
      ? fragment((p) => sql`${p}.deployment_id = (SELECT deployment_id FROM releases WHERE id = ${id}::uuid)`)
      : ofRelease(id)
    const mine = uuids(itemCollectionIds(ctx))
    const visible = fragment((s) => sql`${inRelease(s)} AND ${s}.collection_id = ANY(${mine})`)

    const listed = isApplied
      ? sql`(SELECT document_id FROM deployment_pages p WHERE ${visible('p')} AND ${only === undefined})`
      : only === 'warned'
        ? warnedItems(ctx, release, visible)
        : only
          ? sql`(SELECT document_id FROM ${checkedItems(visible)} i WHERE ${ITEM_FILTERS[only]})`
          : sql`(SELECT document_id FROM schedules s WHERE ${visible('s')})`
    // The collections are hidden from the planner, which would otherwise sort a new release whole for its first items.
    const inOrder =
      isApplied || only
        ? sql`listed`
        : sql`(SELECT document_id FROM schedules s WHERE ${inRelease('s')} AND array_position(${mine}, collection_id) IS NOT NULL) listed`
    const { total, ids } = await queryOne<{ total: number; ids: string[] }>(
      client,
      sql`
        WITH listed AS ${only ? sql`MATERIALIZED` : sql`NOT MATERIALIZED`} ${listed}
        SELECT (SELECT count(*)::int FROM listed) AS total, ARRAY(
          SELECT document_id::text FROM ${inOrder} WHERE ${ifGiven(cursor, (after) => sql`document_id > ${after}::uuid`)}
          ORDER BY listed.document_id LIMIT ${limit + 1}) AS ids`,
    )
    const shown = ids.slice(0, limit)
    const where = fragment((s) => sql`${inRelease(s)} AND ${ofDocuments(shown)(s)}`)
    const items = await (isApplied ? readLiveItems(client, where) : readItems(client, ctx, where))
    return { items, total, nextCursor: ids.length > limit ? (shown.at(-1) ?? null) : null }
  },
})
