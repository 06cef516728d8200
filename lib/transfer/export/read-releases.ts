import { releaseState } from '@/lib/content/documents/schedule-progress'
import { offeredBase, offeredVersion } from '@/lib/content/documents/timeline-sql'
import type { Collection, Context } from '@/lib/identity/access/context'
import { may, mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { iso, sql, uuids } from '@/lib/platform/db/sql'
import type { ExportedRelease } from '@/lib/transfer/import/presstime/format'

/**
 * The releases that have yet to go out, in the order that they will, with their items in those of these collections
 * where the actor may publish. It is one statement, so no release is half before and half after a change. An item has the
 * version that confirming would arm. A page that is off the site has no past in an export, and so is nobody's base.
 */
export async function readExportedReleases(ctx: Context, collections: Collection[]): Promise<ExportedRelease[]> {
  const mine = uuids(collections.filter((each) => may(ctx, 'publish', each)).map(({ id }) => id))
  const hasEmptyOnes = mayPublishAnywhere(ctx) && collections.length === ctx.collections.length
  const items = sql`
    SELECT json_agg(json_build_object(
      'id', d.id, 'collection', (SELECT path FROM collections WHERE id = d.collection_id),
      'path', (SELECT path FROM versions WHERE id = coalesce(pinned.id, d.current_version_id)),
      'action', CASE WHEN pinned.id IS NULL THEN 'unpublish' ELSE 'publish' END, 'versionId', pinned.id,
      'baseId', CASE WHEN pinned.base_id IS DISTINCT FROM d.former_version_id
        OR EXISTS (SELECT FROM live_pages WHERE document_id = d.id) THEN pinned.base_id END,
      'parentId', (SELECT id FROM versions WHERE id = d.current_version_id AND id <> pinned.id AND went_live_at IS NULL
        AND descends_from(pinned.id, id))) ORDER BY d.id)
    FROM schedules s
    CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = s.document_id LIMIT 1) d
    CROSS JOIN LATERAL (SELECT ${offeredVersion('s')} AS id, ${offeredBase('s')} AS base_id OFFSET 0) pinned
    WHERE s.release_id = r.id AND s.collection_id = ANY(${mine})`
  const rows = await ctx.db.client.$queryRaw<{ release: ExportedRelease }[]>`
    SELECT json_strip_nulls(json_build_object(
      'id', r.id, 'name', r.name, 'note', r.note, 'state', ${releaseState('r')}, 'publishAt', ${iso(sql`r.due_at`)},
      'timeZone', CASE WHEN r.due_at IS NOT NULL THEN r.time_zone END, 'notAfter', ${iso(sql`r.not_after`)},
      'partial', nullif(NOT ids <@ ${mine}, FALSE), 'items', coalesce((${items}), '[]'))) AS release
    FROM releases r, release_collections(r.id) ids
    WHERE r.workspace_id = ${ctx.workspace.id}::uuid AND r.name IS NOT NULL AND r.deployment_id IS NULL
      AND (ids && ${mine} OR ids = '{}' AND ${hasEmptyOnes})
    ORDER BY r.due_at NULLS LAST, r.id`
  return rows.map(({ release }) => release)
}
