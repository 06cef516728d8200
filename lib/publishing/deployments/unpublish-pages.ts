import type { DocumentState } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { iso, sql, type Queryable } from '@/lib/platform/db/sql'
import { deployNow } from './deploy-now'
import type { PageCounts } from './page-counts'
import { dateBeforeUndone } from './page-dates'
import { changePages, chosenByHand, type PageChanges } from './publish-versions'

/** `archives` leaves the version archived even if it is the current one. */
type Unpublishing = PageChanges & { archives?: boolean }

/**
 * Unpublishes those of the chosen pages that are live, by hand or by schedule. A live version that is also the current
 * one becomes a draft, so that it can be published again.
 */
export function unpublishPages(tx: Queryable, ctx: Context, changes: Unpublishing): Promise<PageCounts> {
  const { deploymentId, at, chosen, archives = false } = changes
  const audited = sql`
    SELECT ARRAY[collection_id], document_id, title, details || jsonb_build_object(
      'versionId', version_id, 'path', path, 'plannedAt', ${iso(sql`planned_at`)}, 'deploymentId', ${deploymentId}::text)
    FROM page`
  const writes = sql`
    chosen AS (${chosen}),
    page AS MATERIALIZED (
      SELECT l.*, target_id, FALSE AS becomes_current, planned_at, details, v.title, v.id = d.current_version_id AND NOT ${archives} AS stays_draft,
        CASE WHEN reverts_id IS NULL THEN l.published_at ELSE ${dateBeforeUndone('chosen', 'published')} END AS former_published_at
      FROM (SELECT DISTINCT ON (document_id) * FROM chosen ORDER BY document_id, planned_at) chosen
      CROSS JOIN LATERAL (SELECT * FROM live_pages WHERE document_id = chosen.document_id LIMIT 1) l
      CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = l.document_id LIMIT 1) d
      CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = l.version_id LIMIT 1) v
    ), removed AS (
      DELETE FROM live_pages WHERE document_id = ANY(ARRAY(SELECT document_id FROM page))
    ), archived AS (
      UPDATE versions SET status = 'archived' WHERE id = ANY(ARRAY(SELECT version_id FROM page WHERE NOT stays_draft))
    ), withdrawn AS (
      UPDATE versions SET status = 'draft' WHERE id = ANY(ARRAY(SELECT version_id FROM page WHERE stays_draft))
    ), remembered AS (
      UPDATE documents SET former_published_at = page.former_published_at, former_version_id = page.version_id
      FROM page WHERE id = page.document_id
    ), history AS (
      INSERT INTO deployment_pages (deployment_id, document_id, collection_id, previous_version_id,
        previous_published_at, previous_updated_at, from_status, title, path)
      SELECT ${deploymentId}::uuid, document_id, collection_id, version_id, published_at, updated_at, 'published', title, path
      FROM page
    ), audited AS (${recordEvents(ctx, 'document.unpublished', audited, at)})`
  return changePages(tx, ctx, writes, changes)
}

/** Unpublishes a locked document, if it is live, as a Removal of its own. */
export async function unpublishAtOnce(
  tx: Queryable,
  ctx: Context,
  document: DocumentState,
  { archives }: { archives: boolean },
): Promise<void> {
  if (!document.live) return
  await deployNow(tx, ctx, { badge: 'Removal' }, (deploymentId, at) =>
    unpublishPages(tx, ctx, {
      deploymentId,
      at,
      archives,
      chosen: chosenByHand([{ id: document.id, versionId: null }], at),
    }),
  )
}
