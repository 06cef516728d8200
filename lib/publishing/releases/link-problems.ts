import { offeredVersion, previousOf } from '@/lib/content/documents/timeline-sql'
import { siteRoots } from '@/lib/content/links/site-roots'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { fragment, sql, uuids, type Fragment, type Sql } from '@/lib/platform/db/sql'
import { versionAfter } from '@/lib/publishing/deployments/coming-pages'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { beforeRelease, versionWithRelease } from './before-release'
import { itemCollectionIds, type FoundRelease } from './find-release'

/**
 * The version that a document has live once a release is out. Other schedules count only if the actor may see them:
 * otherwise they could move the release until a warning went away, and so find a hidden slot.
 */
function versionOnceOut(ctx: Context, release: FoundRelease, documentId: Sql): Sql {
  const isOut = fragment((s) => sql`${ofRelease(release.id)(s)} OR ${beforeRelease(ctx, release)(s)}`)
  return versionAfter(documentId, isOut, versionWithRelease(release.id))
}

/**
 * A table of the links, in the versions that some items of a release offer, that lead to no page once it is out. It has
 * the item's `document_id`, the link's `place` on the site, the `title` of the page that it means if the actor may read
 * that, and whether the release `moves` that page. Each address is looked up once, however many items have it.
 */
export function brokenLinks(ctx: Context, release: FoundRelease, items: Fragment): Sql {
  const isReadable = sql`c.id = ANY(${uuids(collectionIdsWhereMay(ctx, 'read'))})`
  const isMoved = sql`target.path IS NOT NULL AND (
    SELECT (SELECT path FROM versions WHERE id = item.previous_id) = named.path FROM schedules item
    WHERE item.document_id = claim.document_id AND (${ofRelease(release.id)('item')}) IS TRUE) IS TRUE`
  const isRedirected = sql`(SELECT TRUE FROM versions former WHERE former.path = named.path AND CASE
    WHEN former.went_live_at IS NOT NULL AND (SELECT collection_id FROM documents WHERE id = former.document_id) = c.id
    THEN ${versionOnceOut(ctx, release, sql`former.document_id`)} IS NOT NULL END LIMIT 1) IS TRUE`
  // A built site has no redirects, and has addresses of its own that are no document's.
  const isBroken = hasBuiltSite(ctx)
    ? sql`claim.document_id IS NOT NULL AND (${isReadable} OR (SELECT path FROM live_pages WHERE document_id = claim.document_id) = named.path)`
    : sql`${isMoved} OR NOT ${isRedirected}`

  return sql`(
    SELECT unnest(link.document_ids) AS document_id, rooted.place,
      CASE WHEN ${isReadable} THEN (SELECT title FROM versions
        WHERE id = (SELECT current_version_id FROM documents WHERE id = claim.document_id)) END AS title,
      c.id = ANY(${uuids(itemCollectionIds(ctx))}) AND ${isMoved} AS moves
    FROM (
      SELECT l.address, array_agg(s.document_id) AS document_ids
      FROM schedules s, LATERAL (SELECT address FROM page_links WHERE version_id = ${offeredVersion('s')} OFFSET 0) l
      WHERE ${items('s')} GROUP BY l.address OFFSET 0) link
    CROSS JOIN LATERAL (
      SELECT substr(link.address, length(root) + 2) AS place FROM unnest(${siteRoots(ctx)}::text[]) root
      WHERE starts_with(link.address, root || '/') LIMIT 1) rooted
    CROSS JOIN LATERAL (SELECT split_part(place, '/', 1) AS collection, substr(place, strpos(place, '/') + 1) AS path) named
    LEFT JOIN LATERAL (SELECT id FROM collections WHERE workspace_id = ${ctx.workspace.id}::uuid AND path = named.collection LIMIT 1) c ON TRUE
    LEFT JOIN LATERAL (SELECT document_id FROM path_claims WHERE collection_id = c.id AND path = named.path LIMIT 1) claim ON TRUE
    LEFT JOIN LATERAL (SELECT path FROM versions WHERE id = ${versionOnceOut(ctx, release, sql`claim.document_id`)} LIMIT 1) target ON TRUE
    WHERE CASE WHEN strpos(place, '/') > 0 AND target.path IS DISTINCT FROM named.path THEN ${isBroken} END)`
}

/**
 * A table of the pages that still link to one which an item of a release takes down, once that is out. It has the item's
 * `document_id`, and the `linker_id` and, if the actor may read it, the `title` of the first `limit` such pages.
 */
export function remainingLinks(ctx: Context, release: FoundRelease, items: Fragment, limit: number): Sql {
  const readable = uuids(collectionIdsWhereMay(ctx, 'read'))
  // Newest first, since a page that the whole site links to has far more links from old versions than from live ones.
  return sql`(
    SELECT s.document_id, linker.document_id AS linker_id, linker.title FROM schedules s, LATERAL (
      SELECT found.* FROM path_claims claim, unnest(${siteRoots(ctx)}::text[]) root, LATERAL (
        SELECT v.document_id, CASE WHEN d.collection_id = ANY(${readable}) THEN v.title END AS title
        FROM (SELECT version_id FROM page_links
          WHERE address = concat_ws('/', root, (SELECT path FROM collections WHERE id = claim.collection_id), claim.path)
          ORDER BY version_id DESC OFFSET 0) l,
          LATERAL (SELECT document_id, title FROM versions v
            WHERE id = l.version_id AND (${versionOnceOut(ctx, release, sql`v.document_id`)} = v.id) IS TRUE LIMIT 1) v,
          LATERAL (SELECT collection_id FROM documents WHERE id = v.document_id AND (workspace_id = s.workspace_id) IS TRUE LIMIT 1) d
        LIMIT ${limit}) found
      WHERE claim.document_id = s.document_id LIMIT ${limit}) linker
    WHERE ${items('s')} AND CASE WHEN s.version_id IS NULL THEN (SELECT is_live FROM ${previousOf('s')} previous) END)`
}
