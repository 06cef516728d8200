import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { recordEach } from '@/lib/audit/record'
import { iso, sql, type Queryable, type Sql } from '@/lib/db/sql'
import { PUBLISHED_AT } from './coming-pages'

/** Pages per collection id. */
export type PageCounts = Record<string, number>

interface Publication {
  deploymentId: string
  /** The instant that its rows carry. */
  at: Date
  /**
   * A statement that gives `document_id`, `version_id`, `planned_at`, `backdated` and audit `details` for each page.
   * The caller holds the documents' locks.
   */
  chosen: Sql
}

/** The publish transition's writes, for one page or thousands, by hand or by schedule. */
export async function publishVersions(tx: Queryable, ctx: Context, publication: Publication): Promise<PageCounts> {
  const { deploymentId, at, chosen } = publication
  const audited = sql`
    SELECT ARRAY[collection_id], document_id, title, details || jsonb_build_object(
      'versionId', version_id, 'previousVersionId', previous_version_id, 'path', path,
      'plannedAt', ${iso(sql`planned_at`)}, 'deploymentId', ${deploymentId}::text)
    FROM page`

  // The limits keep these as lookups by key. As joins they read both tables whole for each batch of a large cohort.
  const collections = await tx.$queryRaw<{ id: string; path: string; name: string; pages: number }[]>`
    WITH chosen AS (${chosen}),
    page AS MATERIALIZED (
      SELECT chosen.*, d.collection_id, v.path, v.title, v.locale_tags, v.status AS from_status,
        l.version_id AS previous_version_id,
        ${PUBLISHED_AT} AS published_at,
        CASE WHEN coalesce(l.published_at, d.former_published_at) IS NULL THEN planned_at ELSE ${at}::timestamp END AS updated_at
      FROM chosen
      CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = chosen.document_id LIMIT 1) d
      CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = chosen.version_id LIMIT 1) v
      LEFT JOIN LATERAL (SELECT * FROM live_pages WHERE document_id = chosen.document_id LIMIT 1) l ON TRUE
    ), archived AS (
      UPDATE versions SET status = 'archived' WHERE id = ANY(ARRAY(SELECT previous_version_id FROM page))
    ), published AS (
      UPDATE versions SET status = 'published', went_live_at = ${at}::timestamp
      WHERE id = ANY(ARRAY(SELECT version_id FROM page))
    ), served AS (
      INSERT INTO live_pages (document_id, workspace_id, collection_id, version_id, path, locale_tags, published_at, updated_at)
      SELECT document_id, ${ctx.workspace.id}::uuid, collection_id, version_id, path, locale_tags, published_at, updated_at
      FROM page
      ON CONFLICT (document_id) DO UPDATE SET version_id = excluded.version_id, path = excluded.path,
        locale_tags = excluded.locale_tags, published_at = excluded.published_at, updated_at = excluded.updated_at
    ), history AS (
      INSERT INTO deployment_pages
        (deployment_id, document_id, collection_id, version_id, previous_version_id, from_status, title, path)
      SELECT ${deploymentId}::uuid, document_id, collection_id, version_id, previous_version_id, from_status, title, path
      FROM page
    ), audited AS (${recordEach(ctx, 'document.published', audited, at)})
    SELECT c.id, c.path, c.name, counted.pages
    FROM (SELECT collection_id, count(*)::int AS pages FROM page GROUP BY 1) counted
    JOIN collections c ON c.id = counted.collection_id`

  // Checked on what was really written, whoever the caller is. A refusal rolls it all back.
  for (const collection of collections) requireMay(ctx, 'publish', collection)
  return Object.fromEntries(collections.map(({ id, pages }) => [id, pages]))
}

export function countPages(counts: PageCounts): number {
  return Object.values(counts).reduce((sum, pages) => sum + pages, 0)
}
