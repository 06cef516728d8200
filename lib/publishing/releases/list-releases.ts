import { z } from 'zod'
import { searchSchema } from '@/lib/content/documents/list-documents'
import { RELEASE_STATES } from '@/lib/content/documents/pending'
import { releaseState } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { narrowCollections } from '@/lib/identity/access/find-collection'
import { operation } from '@/lib/identity/access/operation'
import { selectPage } from '@/lib/platform/db/select-page'
import { ifGiven, sql, uuids } from '@/lib/platform/db/sql'
import { pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { instantSchema, slugSchema } from '@/lib/platform/schemas'
import { isVisibleRelease, itemCollectionIds } from './find-release'
import { readReleases, readReleaseSummaries } from './read-releases'
import { isDatedRelease, isTimeVisible, releaseInState } from './release-sql'
import { releaseViewSchema, type ReleaseSummary, type ReleaseView } from './release-view'

const listReleasesSchema = pagingSchema.extend({
  state: z
    .enum([...RELEASE_STATES, 'pending', 'dated', 'waiting'])
    .optional()
    .describe(
      'pending is all that have yet to go out, and dated those of them with a time. waiting is all that need a person: suspended, unapproved, overdue and paused',
    ),
  collection: slugSchema.optional().describe('Those that have yet to go out, with a page in this collection'),
  publishAt: instantSchema.optional().describe('One slot'),
  q: searchSchema.optional().describe('Part of its name'),
})

type Input = z.output<typeof listReleasesSchema>

/** The releases that have yet to go out are listed in the order that they will. Any other list has the latest first. */
function selectReleases(ctx: Context, { state, collection, publishAt, q, ...paging }: Input): Promise<Page<string>> {
  const isPending = sql`${releaseState('r')} <> 'live'`
  const seesTime = isTimeVisible('r', ctx)
  const wanted = ifGiven(state, (is) => {
    if (is === 'pending') return isPending
    if (is === 'dated') return sql`${isPending} AND r.due_at IS NOT NULL AND ${seesTime}`
    return is === 'waiting'
      ? sql`${isDatedRelease('r')} AND ${releaseInState('r', is)} AND ${seesTime}`
      : sql`${releaseState('r')} = ${is}`
  })
  const from = sql`releases r WHERE ${isVisibleRelease('r', ctx)} AND ${wanted}
    AND ${ifGiven(collection, (path) => sql`release_collections(r.id) && ${uuids(narrowCollections(ctx, itemCollectionIds(ctx), path))}`)}
    AND ${ifGiven(publishAt, (at) => sql`r.due_at = ${new Date(at)}::timestamp AND ${seesTime}`)}
    AND ${ifGiven(q, (text) => sql`strpos(lower(r.name), lower(${text})) > 0`)}`
  const order =
    state && state !== 'live'
      ? ({ at: sql`coalesce(CASE WHEN ${seesTime} THEN r.due_at END, '9999-12-31')`, order: 'oldest first' } as const)
      : ({
          at: state
            ? sql`coalesce((SELECT live_at FROM deployments WHERE id = r.deployment_id), r.created_at)`
            : sql`r.created_at`,
          order: 'newest first',
        } as const)
  return selectPage(ctx.db.client, { from, id: sql`r.id`, scansAll: true, ...order }, windowOf(paging))
}

export const listReleases = operation({
  input: listReleasesSchema,
  output: pageSchema(releaseViewSchema),
  http: {
    method: 'GET',
    path: '/releases',
    summary: 'List releases',
    description: 'With a state other than live, they are in the order that they go out. Otherwise the newest is first.',
  },
  async run(ctx, input): Promise<Page<ReleaseView>> {
    const page = await selectReleases(ctx, input)
    return { ...page, items: await readReleases(ctx.db.client, ctx, page.items) }
  },
})

/** `listReleases` for screens, without the readiness of each. */
export const browseReleases = operation({
  input: listReleasesSchema,
  desk: 'query',
  async run(ctx, input): Promise<Page<ReleaseSummary>> {
    const page = await selectReleases(ctx, input)
    return { ...page, items: await readReleaseSummaries(ctx.db.client, ctx, page.items) }
  },
})
