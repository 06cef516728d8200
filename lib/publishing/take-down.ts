import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { recordEach } from '@/lib/audit/record'
import type { DocumentState } from '@/lib/content/document-state'
import { sql, type Queryable } from '@/lib/db/sql'
import { deployNow } from './record-deployment'

/** Takes a locked document off the site, if it is on it, as a Removal. Its live version gets the status given. */
export async function takeDown(
  tx: Queryable,
  ctx: Context,
  document: DocumentState,
  status: 'draft' | 'archived',
): Promise<void> {
  if (!document.live) return
  requireMay(ctx, 'publish', document.collection)

  await deployNow(tx, ctx, 'Removal', async (deploymentId, at) => {
    const audited = sql`
      SELECT ARRAY[collection_id], document_id, title,
        jsonb_build_object('versionId', version_id, 'path', path, 'deploymentId', ${deploymentId}::text)
      FROM page`
    await tx.$executeRaw`
      WITH removed AS (DELETE FROM live_pages WHERE document_id = ${document.id}::uuid RETURNING *),
      page AS (
        UPDATE versions v SET status = ${status}::status FROM removed WHERE v.id = removed.version_id
        RETURNING removed.*, v.title
      ), remembered AS (
        UPDATE documents SET former_published_at = page.published_at FROM page WHERE id = page.document_id
      ), history AS (
        INSERT INTO deployment_pages (deployment_id, document_id, collection_id, previous_version_id, from_status, title, path)
        SELECT ${deploymentId}::uuid, document_id, collection_id, version_id, 'published', title, path FROM page
      )
      ${recordEach(ctx, 'document.unpublished', audited, at)}`
    return { [document.collection.id]: 1 }
  })
}
