import { createHash } from 'node:crypto'
import type { Context } from '@/lib/identity/access/context'
import type { SiteConfig } from '@/lib/platform/config/site-config'
import { fragment, iso, queryOne, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { arrivingPages } from '@/lib/publishing/deployments/coming-pages'
import { isStillArmed } from '@/lib/publishing/deployments/deployment-sql'
import { FILES_EDITION } from './manifest'
import type { Layout } from './page-files'

/** The sweep's context in a workspace that has a built site. */
export interface BuiltSiteContext extends Context {
  site: SiteConfig
}

/** The schedules that a build holds beside what is live. */
export interface ComingSchedules {
  targetIds: string[]
  instant: Date
}

export const NOTHING_COMING: ComingSchedules = { targetIds: [], instant: new Date(0) }

export interface PageEntry {
  documentId: string
  versionId: string
  publishedAt: string
  updatedAt: string
}

export function layoutOf({ site, workspace, settings }: BuiltSiteContext): Layout {
  const { contentDir, imageDir = `${contentDir}/_images`, imageUrl, topLevelFields } = site
  const defaultLocale = workspace.locales[0] ?? ''
  return {
    contentDir,
    imageDir,
    imageUrl: imageUrl.replace(/\/$/, ''),
    topLevelFields,
    defaultLocale,
    origin: settings.url,
  }
}

/** A digest that changes when every page must be written again. The app's address is left out, since instances may differ in it. */
export function layoutKey(layout: Layout): string {
  return digest({ ...layout, origin: undefined })
}

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32)
}

/** Whether a schedule is one that a build holds, and is still armed. */
export const isComing = fragment(
  (s, { targetIds, instant }: ComingSchedules) =>
    sql`${s}.target_id = ANY(${uuids(targetIds)}) AND ${isStillArmed(s, instant)}`,
)

/** The workspace's live pages as they will be once the coming schedules have gone out. */
function pagesAfter({ workspace }: BuiltSiteContext, coming: ComingSchedules): Sql {
  // `IS TRUE` makes the subquery one hashed set, and not a join for each page.
  const isIn = fragment(
    (s) =>
      sql`${s}.workspace_id = ${workspace.id}::uuid AND (${s}.target_id IN (SELECT target_id FROM coming)) IS TRUE`,
  )
  return sql`(
    WITH coming AS (
      SELECT target_id, document_id FROM schedules s WHERE workspace_id = ${workspace.id}::uuid AND ${isComing('s', coming)}
    )
    SELECT document_id, version_id, published_at, updated_at FROM live_pages p
    WHERE workspace_id = ${workspace.id}::uuid AND NOT EXISTS (SELECT FROM coming WHERE document_id = p.document_id)
    UNION ALL
    SELECT document_id, version_id, published_at, updated_at FROM ${arrivingPages(isIn)} arriving
  )`
}

const digestOfPages = fragment(
  (p) =>
    sql`md5(coalesce(string_agg(concat(${p}.version_id, ${iso(sql`${p}.published_at`)}), '' ORDER BY ${p}.document_id), ''))`,
)

function fingerprintFrom(ctx: BuiltSiteContext, pages: string): string {
  const { repository, branch, build } = ctx.site
  return digest([
    pages,
    FILES_EDITION,
    layoutKey(layoutOf(ctx)),
    repository,
    branch,
    build.driver === 'command' ? build.releasesDir : [build.accountId, build.worker],
  ])
}

/** A digest of the site with the coming schedules out. A build is right for as long as its fingerprint equals this. */
export async function fingerprintOf(db: Queryable, ctx: BuiltSiteContext, coming: ComingSchedules): Promise<string> {
  const { pages } = await queryOne<{ pages: string }>(
    db,
    sql`SELECT ${digestOfPages('p')} AS pages FROM ${pagesAfter(ctx, coming)} p`,
  )
  return fingerprintFrom(ctx, pages)
}

/** The site's fingerprint and its pages, from one snapshot. */
export async function readSiteState(
  ctx: BuiltSiteContext,
  coming: ComingSchedules,
): Promise<{ fingerprint: string; entries: PageEntry[] }> {
  const { pages, entries } = await queryOne<{ pages: string; entries: string }>(
    ctx.db.sweep,
    sql`
      SELECT ${digestOfPages('p')} AS pages, coalesce(json_agg(json_build_object('documentId', document_id, 'versionId', version_id,
        'publishedAt', ${iso(sql`published_at`)}, 'updatedAt', ${iso(sql`updated_at`)}) ORDER BY document_id), '[]')::text AS entries
      FROM ${pagesAfter(ctx, coming)} p`,
  )
  return { fingerprint: fingerprintFrom(ctx, pages), entries: JSON.parse(entries) as PageEntry[] }
}
