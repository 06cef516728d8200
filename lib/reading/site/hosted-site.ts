import { publicRoot } from '@/lib/content/links/site-roots'
import { findWorkspace, type Collection } from '@/lib/identity/access/context'
import { hasReadHook } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { withoutJit } from '@/lib/platform/db/jit'
import { queryOne, sql, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import type { HostedSiteView, PageLocation } from './links'

export const LIVE_PAGES: readonly Sql[] = [sql`live_pages`]

/** A workspace as its readers see it. Every public read takes one. */
export interface HostedSite extends Runtime, HostedSiteView {
  collections: Collection[]
  /**
   * The site's pages, in disjoint parts: `live_pages`, or subqueries with its columns for the site as it will be at
   * another instant. Each part is ordered and limited by itself, so that it can use its own index.
   */
  pages: readonly Sql[]
  /** Null when no `beforeRead` hook is registered. */
  readHook: ReadHookState | null
  /** Rewrites the addresses in a page's HTML, for a site that is not shown where its authors expect it. */
  relink?: (html: string, page: PageLocation) => string
  /** The same for the address of a page's lead image. */
  relinkLeadImage?: (address: string, page: PageLocation) => string
}

export interface ReadHookState {
  /** The hook's `now` for a collection's path. Fixed for the request, so that pages under one embargo appear together. */
  nowIn: (collection: string) => Date
  /** Whether the hook let a version through, by its id. */
  verdicts: Map<string, boolean>
  /** The hook has stopped answering, and is not asked again in this request. */
  stalled: boolean
}

export async function openHostedSite(runtime: Runtime, slug: string): Promise<HostedSite> {
  const site = await findLiveSite(runtime, slug)
  if (!site) throw nothingPublished()
  return withReadHook(site)
}

/** A workspace's live pages, with none hidden. A reader must get it through `withReadHook`. */
export async function findLiveSite(runtime: Runtime, slug: string): Promise<HostedSite | undefined> {
  const found = await findWorkspace(runtime.db.direct, { slug })
  if (!found) return undefined
  const { workspace, collections } = found
  const view = { workspace, origin: runtime.settings.url, root: publicRoot(slug) }
  return { ...runtime, ...view, collections, pages: LIVE_PAGES, readHook: null }
}

/** The site for one request, in which `beforeRead` is asked afresh if it applies. */
export async function withReadHook(site: HostedSite): Promise<HostedSite> {
  if (!hasReadHook(site.config, site.workspace.slug)) return site
  const now = await databaseNow(site.db.client)
  return { ...site, readHook: newReadHookState(() => now) }
}

/** Gives a function that makes something once for each site, which all who read that site then share. */
export function perSite<Shared>(make: (site: HostedSite) => Shared): (site: HostedSite) => Shared {
  const made = new WeakMap<HostedSite, Shared>()
  return (site) => {
    const shared = made.get(site) ?? make(site)
    made.set(site, shared)
    return shared
  }
}

export function newReadHookState(nowIn: ReadHookState['nowIn']): ReadHookState {
  return { nowIn, verdicts: new Map(), stalled: false }
}

/** The union of what `select` gives for each part of a site's pages. By default it selects every row. */
export function unionOfPages(
  { pages }: Pick<HostedSite, 'pages'>,
  select = (part: Sql): Sql => sql`SELECT * FROM ${part} p`,
): Sql {
  return sql`(${pages.map((part) => sql`(${select(part)})`).reduce((union, next) => sql`${union} UNION ALL ${next}`)})`
}

export function requireCollection(site: HostedSite, path: string): Collection {
  const collection = site.collections.find((each) => each.path === path)
  if (!collection) throw nothingPublished()
  return collection
}

/** One answer for what is unknown, drafted, scheduled or hidden, so that none can be told from another. */
export function nothingPublished(): Refusal {
  return new Refusal('NOT_FOUND', 'Nothing is published here. Check the workspace, collection, path and locale.')
}

/**
 * Runs a one-row statement on a site's pages. JIT is turned off for a preview, whose plan looks costly enough to
 * compile.
 */
export function queryPages<Row>({ db, pages }: Pick<HostedSite, 'db' | 'pages'>, statement: Sql): Promise<Row> {
  return pages === LIVE_PAGES ? queryOne(db.direct, statement) : withoutJit(db, (tx) => queryOne<Row>(tx, statement))
}
