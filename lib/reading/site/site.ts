import { findWorkspace, type Collection, type Workspace } from '@/lib/identity/access/context'
import { hasReadHook } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { sql, type Sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { slugSchema } from '@/lib/platform/schemas'
import { publicRoot, type Linked } from './links'

export const LIVE_PAGES: readonly Sql[] = [sql`live_pages`]

/** What it takes to draw a site's pages and link them. */
export interface HostedSiteView {
  workspace: Workspace
  /** The public address, with no slash at its end. */
  origin: string
  /** The path of the index, under which every link lies. */
  root: string
}

/** A workspace as one reader sees it, for one request. Every public read takes one. */
export interface HostedSite extends Runtime, HostedSiteView {
  collections: Collection[]
  /**
   * The pages on show, in parts that share none: `live_pages`, or subqueries with its columns for the site as it will be
   * at another instant. Each part is ordered and cut by itself, so that it can use its own index.
   */
  pages: readonly Sql[]
  /** Null when no `beforeRead` hook is registered. */
  screening: Screening | null
  /** Rewrites the addresses in a page's HTML, for a site that is not shown where its authors expect it. */
  relink?: (html: string, page: Linked) => string
}

export interface Screening {
  /** The hook's `now` for a collection's path. Fixed for the request, so that pages under one embargo appear together. */
  nowIn: (collection: string) => Date
  /** Whether the hook let a version through, by its id. */
  verdicts: Map<string, boolean>
  /** The hook has stopped answering, and is not asked again in this request. */
  stalled: boolean
}

export async function openHostedSite(runtime: Runtime, slug: string): Promise<HostedSite> {
  const { db, config, settings } = runtime
  const found = slugSchema.safeParse(slug).success && (await findWorkspace(db.client, sql`w.slug = ${slug}`, null))
  if (!found) throw nothingThere()
  const now = hasReadHook(config, slug) && (await databaseNow(db.client))
  return {
    ...runtime,
    workspace: found.workspace,
    collections: found.collections,
    origin: settings.url,
    root: publicRoot(slug),
    pages: LIVE_PAGES,
    screening: now ? startScreening(() => now) : null,
  }
}

export function startScreening(nowIn: Screening['nowIn']): Screening {
  return { nowIn, verdicts: new Map(), stalled: false }
}

/** One relation of what `select` gives for each part of a site's pages. By default, all of them. */
export function overPages(
  { pages }: Pick<HostedSite, 'pages'>,
  select = (part: Sql): Sql => sql`SELECT * FROM ${part} p`,
): Sql {
  return sql`(${pages.map((part) => sql`(${select(part)})`).reduce((union, next) => sql`${union} UNION ALL ${next}`)})`
}

export function requireCollection(site: HostedSite, path: string): Collection {
  const collection = site.collections.find((each) => each.path === path)
  if (!collection) throw nothingThere()
  return collection
}

/** One answer for what is unknown, drafted, scheduled or hidden, so that none can be told from another. */
export function nothingThere(): Refusal {
  return new Refusal('NOT_FOUND', 'Nothing is published here. Check the workspace, collection, path and locale.')
}
