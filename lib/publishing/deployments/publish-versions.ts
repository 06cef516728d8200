import { makeCurrent } from '@/lib/content/documents/write-versions'
import type { Context } from '@/lib/identity/access/context'
import { requireMay } from '@/lib/identity/access/permissions'
import { recordEvents } from '@/lib/identity/audit/record'
import { builtSiteOf } from '@/lib/platform/config/config'
import { iso, jsonb, queryOne, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { reviewTimelines, type BaseChange } from '@/lib/publishing/schedules/review-timelines'
import type { Target } from '@/lib/publishing/schedules/targets'
import type { PageCounts } from './page-counts'
import { dateBeforeUndone, keptDate, publishedAtAfter } from './page-dates'

export interface PageChanges {
  deploymentId: string
  /** The instant that the written rows carry. */
  at: Date
  /**
   * A statement that gives `target_id`, `document_id`, `version_id`, `planned_at`, `backdated`, `redate`, `reverts_id` and audit `details`
   * for each page. The caller holds the documents' locks.
   */
  chosen: Sql
  /** Why the pages' other pending versions need re-confirmation, if they come to. */
  cause?: BaseChange
  /** Runs once the pages are written, and before their timelines are reviewed. */
  beforeReview?: () => Promise<void>
}

/** The `chosen` of a change that is made at once. */
export function chosenByHand(pages: Target[], at: Date, revertsId: string | null = null): Sql {
  return sql`
    SELECT NULL::uuid AS target_id, id AS document_id, "versionId" AS version_id, ${at}::timestamp AS planned_at, FALSE AS backdated,
      redate IS TRUE AS redate, ${revertsId}::uuid AS reverts_id, ${jsonb(revertsId ? { revertsId } : {})} AS details
    FROM jsonb_to_recordset(${jsonb(pages)}) AS target(id uuid, "versionId" uuid, redate boolean)`
}

/** Publishes the chosen versions in one statement, for one page or thousands, by hand or by schedule. */
export async function publishVersions(tx: Queryable, ctx: Context, change: PageChanges): Promise<PageCounts> {
  const { deploymentId, at, chosen } = change
  const audited = sql`
    SELECT ARRAY[collection_id], document_id, title, details || jsonb_build_object(
      'versionId', version_id, 'previousVersionId', previous_version_id, 'path', path,
      'plannedAt', ${iso(sql`planned_at`)}, 'deploymentId', ${deploymentId}::text)
    FROM page`

  // A built site's files were dated before the build, and an undo must bring back the date that readers had.
  const updatedAt = builtSiteOf(ctx) ? sql`planned_at` : sql`${at}::timestamp`
  const rows = { live: sql`l`, document: sql`d` }

  // The page has no unpublished draft if its current version was the last to be live, or this one was made from it.
  const becomesCurrent = sql`CASE WHEN v.id = d.current_version_id OR reverts_id IS NOT NULL THEN FALSE
    WHEN (SELECT bool_or(pins_draft) FROM schedules WHERE document_id = d.id AND target_id IS DISTINCT FROM chosen.target_id) THEN FALSE
    ELSE (d.current_version_id = coalesce(l.version_id, d.former_version_id)) IS TRUE OR descends_from(v.id, d.current_version_id) END`

  // The limits keep these as lookups by key. As joins they read both tables whole for each batch of a large cohort.
  const writes = sql`
    chosen AS (${chosen}),
    page AS MATERIALIZED (
      SELECT chosen.*, d.collection_id, v.path, v.title, v.locale_tags, v.status AS from_status,
        l.version_id AS previous_version_id, ${becomesCurrent} AS becomes_current,
        nullif(l.version_id, v.id) AS replaced_id, l.version_id = d.current_version_id AS replaces_current,
        coalesce(l.published_at, d.former_published_at) AS previous_published_at, l.updated_at AS previous_updated_at,
        ${publishedAtAfter('chosen', rows)} AS published_at,
        CASE WHEN reverts_id IS NOT NULL THEN ${dateBeforeUndone('chosen', 'updated')}
          WHEN ${keptDate('chosen', rows)} IS NULL THEN planned_at ELSE ${updatedAt} END AS updated_at
      FROM chosen
      CROSS JOIN LATERAL (SELECT * FROM documents WHERE id = chosen.document_id LIMIT 1) d
      CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = chosen.version_id LIMIT 1) v
      LEFT JOIN LATERAL (SELECT * FROM live_pages WHERE document_id = chosen.document_id LIMIT 1) l ON TRUE
    ), archived AS (
      UPDATE versions SET status = 'archived' WHERE id = ANY(ARRAY(SELECT replaced_id FROM page WHERE becomes_current OR NOT replaces_current))
    ), withdrawn AS (
      UPDATE versions SET status = 'draft' WHERE id = ANY(ARRAY(SELECT replaced_id FROM page WHERE replaces_current AND NOT becomes_current))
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
      INSERT INTO deployment_pages (deployment_id, document_id, collection_id, version_id, previous_version_id,
        previous_published_at, previous_updated_at, from_status, title, path)
      SELECT ${deploymentId}::uuid, document_id, collection_id, version_id, previous_version_id,
        previous_published_at, previous_updated_at, from_status, title, path
      FROM page
    ), audited AS (${recordEvents(ctx, 'document.published', audited, at)})`
  return changePages(tx, ctx, writes, change)
}

interface Changed {
  collections: { id: string; path: string; name: string; pages: number }[]
  /** The versions that become their documents' current ones. */
  currentIds: string[]
  /** The documents that have other schedules. */
  sharedIds: string[]
}

/**
 * Runs `writes`, the tables of a `WITH`, and counts per collection the rows of the one that it must name `page`. It then
 * brings the rest of those pages' timelines into step.
 */
export async function changePages(tx: Queryable, ctx: Context, writes: Sql, change: PageChanges): Promise<PageCounts> {
  const { collections, currentIds, sharedIds } = await queryOne<Changed>(
    tx,
    sql`
      WITH ${writes}
      SELECT coalesce(json_agg(json_build_object('id', c.id, 'path', c.path, 'name', c.name, 'pages', pages)), '[]') AS collections,
        ARRAY(SELECT version_id::text FROM page WHERE becomes_current) AS "currentIds",
        ARRAY(SELECT document_id::text FROM page
          WHERE (SELECT count(*) FROM schedules WHERE document_id = page.document_id) > num_nonnulls(target_id)) AS "sharedIds"
      FROM (SELECT collection_id, count(*)::int AS pages FROM page GROUP BY 1) counted
      JOIN collections c ON c.id = counted.collection_id`,
  )

  // The right to publish is checked on what was really written, whoever the caller is. A refusal rolls it all back.
  for (const collection of collections) requireMay(ctx, 'publish', collection)
  await makeCurrent(tx, currentIds)
  await change.beforeReview?.()
  await reviewTimelines(tx, ctx, sharedIds, change.cause)
  return Object.fromEntries(collections.map(({ id, pages }) => [id, pages]))
}
