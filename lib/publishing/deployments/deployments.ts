import { z } from 'zod'
import { goesOut, isPaused } from '@/lib/content/documents/schedule-progress'
import { actorViewSchema } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { selectPage } from '@/lib/platform/db/select-page'
import { ifGiven, iso, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isoSchema, isUuid, namedSchema } from '@/lib/platform/schemas'
import { isOwnRequest } from '@/lib/publishing/schedules/approval-sql'
import {
  deploymentActions,
  deploymentActionsSchema,
  refusalOf,
  whyNotRetried,
  type DeploymentAction,
  type DeploymentFacts,
} from './available-actions'
import {
  firstVisiblePages,
  isVisibleDeployment,
  visiblePageCount,
  visibleRelease,
  visibleRemovalCount,
} from './deployment-sql'
import { DEPLOYMENT_STATUSES } from './transitions'

const TITLES_NAMED = 3

export const stepSchema = z.object({
  name: z.enum(['started', 'committed', 'built', 'decided', 'switched', 'merged', 'failed', 'superseded']),
  at: isoSchema,
})

export type Step = z.output<typeof stepSchema>

export const deploymentViewSchema = z
  .object({
    id: z.string(),
    status: z.enum(DEPLOYMENT_STATUSES),
    badge: z.enum(['Pages', 'Removal']),
    initiator: actorViewSchema,
    release: namedSchema
      .nullable()
      .describe('The release that it carries, if the caller may edit or publish any of that'),
    pageCount: z.int().describe('Counts, like titles, only the pages that the caller may see'),
    removals: z.int().describe('How many of them come down'),
    titles: z.array(z.string()).describe("The first few pages' titles, of those that go live unless all come down"),
    removedTitles: z.array(z.string()).describe('The same, of those that come down'),
    plannedAt: isoSchema,
    liveAt: isoSchema.nullable(),
    lateMs: z
      .number()
      .nullable()
      .describe('Counted from the planned time, or from when it was armed if that came later'),
    attempts: z.int(),
    retryAt: isoSchema
      .nullable()
      .describe(
        'When it is next tried. Null if it has not failed, is paused, or its pages have all been withdrawn since',
      ),
    whyNotRetried: z.string().nullable().describe('Why its failed attempt is not followed by another'),
    commit: z.string().nullable(),
    error: z.string().nullable(),
    note: z.string().nullable().describe('On a built site: why it was late or superseded, or what was left out'),
    revertsId: z.string().nullable().describe('The deployment that it undoes'),
    revertedById: z.string().nullable().describe('The latest deployment that has undone it, or is about to'),
    needsApproval: z.boolean().describe('It is an undo that waits for a second person'),
    needsReconfirm: z.boolean().describe('It is an undo that a restored backup held, and that someone must confirm'),
    ownRequest: z.boolean().describe('It needs approval, and the caller cannot give that'),
    paused: z.boolean().describe('Its pages are not tried again, because the workspace is paused'),
    steps: z.array(stepSchema).describe('On a built site: what has happened so far, in order'),
    actions: deploymentActionsSchema.describe(
      'What the caller can do to it. An action that makes no sense in its state is left out',
    ),
  })
  .meta({ id: 'Deployment' })

export type DeploymentView = z.output<typeof deploymentViewSchema>

type Row = Omit<DeploymentView, 'actions' | 'whyNotRetried'> & DeploymentFacts

export const deploymentIdSchema = z.strictObject({ deploymentId: idSchema })

/** The history, newest first, without the deployments in which the actor may see no page. */
export const listDeployments = operation({
  input: pagingSchema.extend({ status: z.enum(DEPLOYMENT_STATUSES).optional() }),
  output: pageSchema(deploymentViewSchema),
  http: { method: 'GET', path: '/deployments', summary: 'List deployments, newest first' },
  desk: 'query',
  async run(ctx, input): Promise<Page<DeploymentView>> {
    const from = sql`deployments d WHERE ${isVisibleDeployment('d', ctx)} AND ${ifGiven(input.status, (is) => sql`d.status = ${is}::deployment_status`)}`
    const listing = { from, at: sql`d.created_at`, id: sql`d.id`, order: 'newest first' } as const
    const page = await selectPage(ctx.db.client, listing, windowOf(input))
    const rows = await readRows(ctx.db.client, ctx, page.items)
    return { ...page, items: rows.map((row) => deploymentView(ctx, row)) }
  },
})

/** The deployment that went live last, of those that the actor may see. */
export const lastDeployment = operation({
  desk: 'query',
  async run(ctx): Promise<DeploymentView | null> {
    const [last] = await ctx.db.client.$queryRaw<{ id: string }[]>`
      SELECT d.id FROM deployments d WHERE ${isVisibleDeployment('d', ctx)} AND d.live_at IS NOT NULL ORDER BY d.live_at DESC LIMIT 1`
    return last ? readDeployment(ctx.db.client, ctx, last.id) : null
  },
})

export const getDeployment = operation({
  input: deploymentIdSchema,
  output: deploymentViewSchema,
  http: { method: 'GET', path: '/deployments/{deploymentId}', summary: 'Get a deployment' },
  desk: 'query',
  run: (ctx, { deploymentId }): Promise<DeploymentView> => readDeployment(ctx.db.client, ctx, deploymentId),
})

export async function readDeployment(db: Queryable, ctx: Context, id: string): Promise<DeploymentView> {
  return deploymentView(ctx, await requireRow(db, ctx, id))
}

/** Reads a deployment, and refuses unless the actor may do this to it now. */
export async function requireDeploymentAction(
  db: Queryable,
  ctx: Context,
  id: string,
  action: DeploymentAction,
): Promise<Row> {
  const row = await requireRow(db, ctx, id)
  const refusal = refusalOf(ctx, row, action)
  if (refusal) throw refusal
  return row
}

async function requireRow(db: Queryable, ctx: Context, id: string): Promise<Row> {
  const [row] = await readRows(db, ctx, [id].filter(isUuid))
  if (!row) throw new Refusal('NOT_FOUND', 'There is no such deployment, or you may not see its pages.')
  return row
}

export function deploymentView(ctx: Context, { collectionIds, ...shown }: Row): DeploymentView {
  const facts = { ...shown, collectionIds }
  return { ...shown, whyNotRetried: whyNotRetried(facts), actions: deploymentActions(ctx, facts) }
}

/** Gives the rows in the order of `ids`. To sort them by time, the planner would walk the workspace's whole history. */
function readRows(db: Queryable, ctx: Context, ids: string[]): Promise<Row[]> {
  const titlesOf = (kind: 'published' | 'removed'): Sql =>
    sql`ARRAY(SELECT title FROM ${firstVisiblePages('d', ctx, kind, TITLES_NAMED)} page)`
  // The `CASE` spares most deployments a look at their schedules.
  const anyPending = (isPossible: Sql, condition: Sql): Sql =>
    sql`CASE WHEN ${isPossible} THEN EXISTS (SELECT FROM schedules s WHERE s.deployment_id = d.id AND ${condition}) ELSE FALSE END`
  return db.$queryRaw`
    SELECT d.id, d.status::text, d.badge::text, d.initiator - 'userId' AS initiator, ${visibleRelease('d', ctx)} AS release,
      ${visiblePageCount('d', ctx)} AS "pageCount",
      ${visibleRemovalCount('d', ctx)} AS removals, ${titlesOf('removed')} AS "removedTitles",
      coalesce(nullif(${titlesOf('published')}, '{}'), ${titlesOf('removed')}) AS titles,
      ${iso(sql`d.planned_at`)} AS "plannedAt", ${iso(sql`d.live_at`)} AS "liveAt", d.late_ms AS "lateMs", d.attempts,
      coalesce((SELECT ${iso(sql`s.ready_at`)} FROM schedules s
          WHERE d.status <> 'live' AND d.applied_at IS NULL AND s.workspace_id = d.workspace_id AND s.deployment_id = d.id
            AND s.attempts > 0 AND ${goesOut('s')} LIMIT 1),
        CASE WHEN d.error IS NOT NULL THEN ${iso(sql`d.ready_at`)} END) AS "retryAt",
      d.reverts_id AS "revertsId",
      (SELECT undo.id FROM deployments undo WHERE ${isVisibleDeployment('undo', ctx)} AND undo.reverts_id = d.id
        AND undo.status <> 'superseded' ORDER BY undo.created_at DESC LIMIT 1) AS "revertedById",
      ${anyPending(sql`d.reverts_id IS NOT NULL`, sql`s.state = 'needs_approval'`)} AS "needsApproval",
      ${anyPending(sql`d.reverts_id IS NOT NULL`, sql`s.state = 'needs_reconfirm'`)} AS "needsReconfirm",
      ${anyPending(sql`d.reverts_id IS NOT NULL`, isOwnRequest('s', ctx))} AS "ownRequest",
      ${anyPending(sql`d.workspace_id IN (SELECT workspace_id FROM pauses)`, isPaused('s'))} AS paused,
      ARRAY(SELECT collection_id::text FROM deployment_counts WHERE deployment_id = d.id) AS "collectionIds",
      d.commit, d.error, d.note, coalesce((SELECT steps FROM builds WHERE id = d.build_id), '[]') AS steps
    FROM deployments d WHERE ${isVisibleDeployment('d', ctx)} AND d.id = ANY(${uuids(ids)})
    ORDER BY array_position(${uuids(ids)}, d.id)`
}
