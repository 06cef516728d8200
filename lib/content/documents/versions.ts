import { z } from 'zod'
import { actorViewSchema } from '@/lib/identity/access/actor'
import { operation } from '@/lib/identity/access/operation'
import { selectPage } from '@/lib/platform/db/select-page'
import { fragment, iso, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isoSchema, isUuid } from '@/lib/platform/schemas'
import { contentSchema } from './content'
import { contentColumns } from './document-view'
import { requireReadable } from './read-document'
import { STATUSES } from './status'

const versionSummarySchema = z
  .object({
    id: z.string(),
    number: z.int(),
    status: z.enum(STATUSES),
    path: z.string(),
    title: z.string(),
    sourceId: z.string().nullable(),
    correctsId: z
      .string()
      .nullable()
      .describe('For a correction made beside a newer draft, the version that it corrects'),
    parentId: z.string().nullable().describe('The version that it was edited from'),
    purpose: z
      .enum(['draft', 'correction', 'schedule', 'release'])
      .describe("The stop on the page's timeline that it was saved for. Only a draft became current as it was saved"),
    createdBy: actorViewSchema,
    createdAt: isoSchema,
    wentLiveAt: isoSchema.nullable().describe('Null if it has never been live'),
  })
  .meta({ id: 'VersionSummary' })

export type VersionSummary = z.output<typeof versionSummarySchema>

const versionViewSchema = versionSummarySchema.extend(contentSchema.shape).meta({ id: 'Version' })

export type VersionView = z.output<typeof versionViewSchema>

const summaryColumns = fragment(
  (v) => sql`
  ${v}.id, ${v}.number, ${v}.status::text, ${v}.path, ${v}.title, ${v}.source_id AS "sourceId", ${v}.parent_id AS "parentId", ${v}.purpose::text,
  (WITH RECURSIVE corrected(id) AS (
      SELECT ${v}.parent_id WHERE ${v}.purpose = 'correction'
      UNION ALL SELECT parent_id FROM corrected JOIN versions USING (id) WHERE purpose = 'correction')
    SELECT id FROM corrected JOIN versions USING (id) WHERE purpose <> 'correction') AS "correctsId",
  ${v}.created_by - 'userId' AS "createdBy",
  ${iso(sql`${v}.created_at`)} AS "createdAt", ${iso(sql`${v}.went_live_at`)} AS "wentLiveAt"`,
)

export const listVersions = operation({
  input: pagingSchema.extend({ documentId: idSchema }),
  output: pageSchema(versionSummarySchema),
  http: { method: 'GET', path: '/documents/{documentId}/versions', summary: 'List versions, newest first' },
  desk: 'query',
  async run(ctx, input): Promise<Page<VersionSummary>> {
    const { client } = ctx.db
    await requireReadable(client, ctx, input.documentId)
    const from = sql`versions WHERE document_id = ${input.documentId}::uuid`
    const page = await selectPage(
      client,
      { from, at: sql`created_at`, id: sql`id`, order: 'newest first' },
      windowOf(input),
    )
    const items = await client.$queryRaw<VersionSummary[]>`
      SELECT ${summaryColumns('v')} FROM versions v WHERE v.id = ANY(${uuids(page.items)}) ORDER BY v.number DESC`
    return { ...page, items }
  },
})

export const getVersion = operation({
  input: z.strictObject({ documentId: idSchema, versionId: idSchema }),
  output: versionViewSchema,
  http: { method: 'GET', path: '/documents/{documentId}/versions/{versionId}', summary: 'Get a version with its text' },
  async run(ctx, input): Promise<VersionView> {
    await requireReadable(ctx.db.client, ctx, input.documentId)
    return readVersion(ctx.db.client, input.documentId, input.versionId)
  },
})

/** A version of a document that the caller has already found the actor may see. */
export async function readVersion(db: Queryable, documentId: string, versionId: string): Promise<VersionView> {
  const [version] = await db.$queryRaw<VersionView[]>`
    SELECT ${summaryColumns('v')}, ${contentColumns('v')} FROM versions v
    WHERE v.id = ${isUuid(versionId) ? versionId : null}::uuid AND v.document_id = ${documentId}::uuid`
  if (!version) throw new Refusal('NOT_FOUND', 'This document has no such version. Choose one from its history.')
  return version
}
