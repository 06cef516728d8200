import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { ifGiven, queryOne, sql } from '@/lib/platform/db/sql'
import { cutPage, pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { idSchema } from '@/lib/platform/schemas'
import { visiblePages } from './deployment-sql'
import { getDeployment } from './deployments'

export const deploymentPageViewSchema = z
  .object({
    documentId: z.string(),
    deleted: z.boolean().describe('Whether the document has been deleted since'),
    collection: z.string(),
    title: z.string(),
    path: z.string(),
    change: z.enum(['added', 'updated', 'removed', 'pending', 'pending_removal']),
    error: z.string().nullable().describe('Why a pending page did not go out'),
  })
  .meta({ id: 'DeploymentPage' })

export type DeploymentPageView = z.output<typeof deploymentPageViewSchema>

export const listDeploymentPages = operation({
  input: pagingSchema.extend({ deploymentId: idSchema }),
  output: pageSchema(deploymentPageViewSchema),
  http: { method: 'GET', path: '/deployments/{deploymentId}/pages', summary: "List a deployment's pages" },
  desk: 'query',
  async run(ctx, input): Promise<Page<DeploymentPageView>> {
    const deployment = await getDeployment(ctx, input)
    const window = windowOf(input)
    const found = await ctx.db.client.$queryRaw<DeploymentPageView[]>`
      SELECT p.document_id AS "documentId", NOT EXISTS (SELECT FROM documents WHERE id = p.document_id) AS deleted,
        c.path AS collection, p.title, p.path, p.change, p.error
      FROM deployments d, LATERAL (
        SELECT * FROM ${visiblePages('d', ctx)} page WHERE ${ifGiven(window.after, ({ id }) => sql`document_id > ${id}::uuid`)}
        ORDER BY document_id LIMIT ${window.take}
      ) p JOIN collections c ON c.id = p.collection_id
      WHERE d.id = ${deployment.id}::uuid
      ORDER BY p.document_id`
    const at = new Date(deployment.plannedAt)
    const { rows, nextCursor } = cutPage(found, window, ({ documentId }) => ({ at, id: documentId }))
    const total = deployment.status === 'live' ? deployment.pageCount : await countPending(ctx, deployment.id)
    return { items: rows, total, nextCursor }
  },
})

/** Counts an unfinished deployment's pages, which are fewer than its `pageCount` once one is edited, moved or cancelled. */
async function countPending(ctx: Context, id: string): Promise<number> {
  const { total } = await queryOne<{ total: number }>(
    ctx.db.client,
    sql`SELECT count(*)::int AS total FROM deployments d, LATERAL ${visiblePages('d', ctx)} p WHERE d.id = ${id}::uuid`,
  )
  return total
}
