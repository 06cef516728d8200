import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { narrowCollections } from '@/lib/identity/access/find-collection'
import { operation } from '@/lib/identity/access/operation'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { selectPage } from '@/lib/platform/db/select-page'
import { fragment, ifGiven, sql, uuids, type Sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { pageSchema, pagingSchema, windowOf, type Page } from '@/lib/platform/paging'
import { lineSchema, nameSchema, slugSchema } from '@/lib/platform/schemas'
import { searchForm } from '@/lib/platform/searchable'
import { documentSummarySchema, readSummaries, type DocumentSummary } from './document-view'
import { STATUSES } from './status'

export const searchSchema = lineSchema(LIMITS.searchLength)

export const listDocumentsSchema = pagingSchema.extend({
  collection: slugSchema.optional(),
  set: nameSchema.optional(),
  status: z
    .enum([...STATUSES, 'live', 'scheduled'])
    .optional()
    .describe("The current version's status, or live or scheduled whatever that is"),
  q: searchSchema
    .optional()
    .describe('Words that must all be in the titles or the path, whatever their case and accents'),
})

export type ListDocumentsInput = z.output<typeof listDocumentsSchema>

export const listDocuments = operation({
  input: listDocumentsSchema,
  output: pageSchema(documentSummarySchema),
  http: { method: 'GET', path: '/documents', summary: 'List documents, last edited first' },
  desk: 'query',
  async run(ctx, input): Promise<Page<DocumentSummary>> {
    const visible = collectionIdsWhereMay(ctx, 'read')
    const inSet = (name: string): Sql =>
      sql`d.set_id = (SELECT id FROM document_sets WHERE workspace_id = ${ctx.workspace.id}::uuid AND name = ${name})`
    const from = sql`
      documents d WHERE d.workspace_id = ${ctx.workspace.id}::uuid
        AND d.collection_id = ANY(${uuids(narrowCollections(ctx, visible, input.collection))})
        AND ${ifGiven(input.set, inSet)}
        AND ${ifGiven(input.status, (status) => hasStatus('d', ctx, status))}
        AND ${ifGiven(input.q, (q) => matchesSearch('d', q))}`

    const listing = { from, at: sql`d.edited_at`, id: sql`d.id`, order: 'newest first' } as const
    const page = await selectPage(ctx.db.client, listing, windowOf(input))
    return { ...page, items: await readSummaries(ctx.db.client, ctx, page.items) }
  },
})

/** Whether a document has every word in its titles or its path. */
export const matchesSearch = fragment((d, text: string) => {
  const words = searchForm(text).split(/\s+/).filter(Boolean)
  // Not `coalesce`, for which the planner has no statistics.
  const has = (pattern: string): Sql => sql`(${d}.search_text LIKE ${pattern} OR ${d}.unaccented_text LIKE ${pattern})`
  return words.reduce((all, word) => sql`${all} AND ${has(containing(word))}`, sql`TRUE`)
})

function containing(word: string): string {
  return `%${word.replace(/[\\%_]/g, '\\$&')}%`
}

const hasStatus = fragment((d, ctx: Context, status: NonNullable<ListDocumentsInput['status']>) => {
  if (status === 'live') return sql`EXISTS (SELECT FROM live_pages WHERE document_id = ${d}.id)`
  if (status === 'scheduled') {
    const visible = uuids(collectionIdsWhereMay(ctx, 'publish'))
    return sql`EXISTS (SELECT FROM schedules WHERE document_id = ${d}.id AND due_at IS NOT NULL AND collection_id = ANY(${visible}))`
  }
  return sql`EXISTS (SELECT FROM versions WHERE id = ${d}.current_version_id AND status = ${status}::status)`
})
