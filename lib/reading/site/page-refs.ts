import { shareQueries } from '@/lib/platform/db/share-queries'
import { fragment, ifGiven, iso, jsonb, sql, type Fragment, type Sql } from '@/lib/platform/db/sql'
import type { Position } from '@/lib/platform/paging'
import { LIVE_PAGES, perSite, queryPages, unionOfPages, type HostedSite } from './hosted-site'

/** Says which version of a document is live, and where. A version never changes, so a later statement may read its text. */
export interface PageRef {
  documentId: string
  versionId: string
  /** The collection's path. */
  collection: string
  path: string
  publishedAt: string
  updatedAt: string
}

export interface PageSelection {
  /** If unset, the whole workspace is selected. */
  collectionId?: string
  /** A condition on each page's row. */
  where?: Fragment
  /** Newest first unless set. */
  oldestFirst?: boolean
  /** Selects only older pages. It applies to the order newest first. */
  after?: Position | null
  /** Applies only with `take`. */
  skip?: number
  /** How many pages to read. If unset, all of them. */
  take?: number
  /** Also counts what the collection and conditions select. Otherwise `total` is 0. */
  counted?: boolean
}

export interface PageRefs {
  refs: PageRef[]
  total: number
}

const refJson = fragment(
  (p) => sql`json_build_object(
    'documentId', ${p}.document_id, 'versionId', ${p}.version_id, 'path', ${p}.path,
    'collection', (SELECT c.path FROM collections c WHERE c.id = ${p}.collection_id),
    'publishedAt', ${iso(sql`${p}.published_at`)}, 'updatedAt', ${iso(sql`${p}.updated_at`)})`,
)

/**
 * Selects pages without asking `beforeRead`. It is one statement, so that a cohort is in both the list and the total or
 * in neither.
 *
 * The planner must read the first rows of an index, but would often sort the whole collection instead. Until ANALYZE
 * has seen a new cohort it takes the collection to be nearly empty, so the id and the limit are hidden in subqueries.
 * Afterwards it takes a hidden limit to be a tenth of the table, so `anyTime` makes the index look narrow.
 */
export async function readPageRefs(site: HostedSite, selection: PageSelection): Promise<PageRefs> {
  const { collectionId, where, oldestFirst, after, skip = 0, take, counted } = selection
  const scope = collectionId
    ? sql`p.collection_id = (SELECT ${collectionId}::uuid)`
    : sql`p.workspace_id = (SELECT ${site.workspace.id}::uuid)`
  const selected = (part: Sql): Sql => sql`FROM ${part} p WHERE ${scope} AND ${where?.('p') ?? sql`TRUE`}`
  const anyTime = sql`p.published_at BETWEEN (SELECT '-infinity'::timestamp) AND (SELECT 'infinity'::timestamp)`
  const order = oldestFirst ? sql`p.published_at, p.document_id` : sql`p.published_at DESC, p.document_id DESC`
  const older = ifGiven(
    after,
    ({ at, id }) => sql`(p.published_at, p.document_id) < (${at.toISOString()}::timestamp, ${id}::uuid)`,
  )
  const window = (offset: number, more: number): Sql =>
    take === undefined ? sql`` : sql`ORDER BY ${order} OFFSET ${offset} LIMIT (SELECT ${take + more}::int)`
  const candidates = unionOfPages(
    site,
    (part) =>
      sql`SELECT p.* ${selected(part)} AND ${older} AND ${take && !where ? anyTime : sql`TRUE`} ${window(0, skip)}`,
  )
  const isWholeCollection = collectionId && !where && site.pages === LIVE_PAGES
  const count = isWholeCollection
    ? sql`(SELECT coalesce(sum(pages), 0)::int FROM live_counts WHERE collection_id = ${collectionId}::uuid)`
    : sql`(SELECT sum(count)::int FROM ${unionOfPages(site, (part) => sql`SELECT count(*) ${selected(part)}`)} parts)`
  const { total, rows } = await queryPages<{ total: number; rows: string }>(
    site,
    sql`
      SELECT
        ${counted ? count : sql`0`} AS total,
        coalesce(json_agg(${refJson('p')} ORDER BY ${order}), '[]')::text AS rows
      FROM (SELECT * FROM ${candidates} p ${window(skip, 0)}) p`,
  )
  return { refs: JSON.parse(rows) as PageRef[], total }
}

interface Place {
  collectionId: string
  path: string
  /** A locale that the page must have, in lower case. */
  locale?: string
}

/** The page at a path, without asking `beforeRead`. The readers of one site share a query. */
export function readPageRefAt(site: HostedSite, place: Place): Promise<PageRef | null> {
  return refsAtPlaces(site)(place)
}

const refsAtPlaces = perSite((site) =>
  shareQueries(async (places: Place[]) => {
    const { rows } = await queryPages<{ rows: string }>(
      site,
      sql`
        SELECT json_agg((
          SELECT ${refJson('p')} FROM ${unionOfPages(site)} p
          WHERE p.collection_id = (place->>'collectionId')::uuid AND p.path = place->>'path'
            AND (place->>'locale' = ANY(p.locale_tags) OR place->>'locale' IS NULL) LIMIT 1
        ) ORDER BY number)::text AS rows
        FROM jsonb_array_elements(${jsonb(places)}) WITH ORDINALITY AS wanted (place, number)`,
    )
    return JSON.parse(rows) as (PageRef | null)[]
  }),
)

export function positionOf({ publishedAt, documentId }: PageRef): Position {
  return { at: new Date(publishedAt), id: documentId }
}
