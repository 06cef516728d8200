import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { sql, type Queryable, type Sql } from '@/lib/platform/db/sql'

/**
 * Links newly scheduled documents, which are locked, to the deliverables that an imported calendar made for them.
 * Where a title recurs, a document takes the next deliverable to come. The nearest to its schedule would reveal that time.
 */
export async function linkDeliverables(tx: Queryable, ctx: Context, documentIds: Sql): Promise<void> {
  const audited = sql`
    SELECT ARRAY[collection_id], document_id, page_title, jsonb_build_object(
      'deliverableId', id, 'title', title, 'day', day, 'ownerId', owner_id, 'previousDay', day) FROM linked`
  await tx.$executeRaw`
    WITH unlinked AS MATERIALIZED (
      SELECT p.id, p.collection_id, p.day - (SELECT utc_now())::date AS ahead, name
      FROM deliverables p JOIN import_marks m ON m.deliverable_id = p.id,
        unnest(ARRAY[lower(p.title), lower(m.origin->>'slug')]) name
      WHERE p.workspace_id = ${ctx.workspace.id}::uuid AND p.document_id IS NULL AND m.origin->>'documentId' IS NULL
    ), chosen AS (
      SELECT DISTINCT ON (d.id) d.id AS document_id, v.title, unlinked.id
      FROM documents d JOIN versions v ON v.id = d.current_version_id
      CROSS JOIN unnest(ARRAY[lower(v.title), lower(v.path)]) page(name)
      JOIN unlinked ON unlinked.collection_id = d.collection_id AND unlinked.name = page.name
      WHERE EXISTS (SELECT FROM unlinked) AND d.id = ANY(${documentIds})
        AND NOT EXISTS (SELECT FROM deliverables WHERE document_id = d.id)
      ORDER BY d.id, ahead < 0, abs(ahead)
    ), linked AS (
      UPDATE deliverables p SET document_id = chosen.document_id FROM chosen WHERE p.id = chosen.id AND p.document_id IS NULL
      RETURNING p.*, chosen.title AS page_title
    ) ${recordEvents(ctx, 'deliverable.updated', audited)}`
}
