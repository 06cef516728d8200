import { LRUCache } from 'lru-cache'
import { forCaller } from '@/lib/platform/db/pool/caller'
import { shareQueries } from '@/lib/platform/db/share-queries'
import { queryOne, sql } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { slugSchema } from '@/lib/platform/schemas'
import { findLiveSite, type HostedSite } from '@/lib/reading/site/hosted-site'

const SITES_KEPT = 1_000

/** A site between two changes. */
export interface SiteState {
  /** Differs whenever anything does that the site's readers get. Null if there is no such workspace. */
  stamp: string | null
  /** Reads the workspace and its collections, once for as long as only pages change. */
  open: () => Promise<HostedSite | undefined>
}

/**
 * Gives a function that finds a site's state by a query which begins after it is called, and which all who are waiting
 * share. So whatever was kept under that stamp is no older than the request, on any instance.
 */
export function watchSites(runtime: Runtime): (slug: string) => Promise<SiteState> {
  const states = new LRUCache<string, SiteState>({ max: SITES_KEPT })

  function stateOf(slug: string, stamp: string | null): SiteState {
    const kept = states.get(slug)
    if (kept?.stamp === stamp) return kept
    if (stamp === null) return { stamp, open: () => Promise.resolve(undefined) }

    const open = kept?.stamp?.startsWith(stamp.slice(0, stamp.indexOf(' ') + 1)) ? kept.open : openOnce(runtime, slug)
    const state = { stamp, open }
    states.set(slug, state)
    return state
  }

  return shareQueries(async (slugs: string[]) => {
    // One address that PostgreSQL cannot hold as text would fail everyone's query.
    const asked = slugs.map((slug) => (states.has(slug) || slugSchema.safeParse(slug).success ? slug : ''))
    const stamps = await readStamps(runtime, asked)
    return slugs.map((slug, place) => stateOf(slug, stamps[place] ?? null))
  })
}

function openOnce(runtime: Runtime, slug: string): SiteState['open'] {
  let site: Promise<HostedSite | undefined> | undefined
  return () =>
    (site ??= forCaller(undefined, () => findLiveSite(runtime, slug)).catch((error: unknown) => {
      site = undefined
      throw error
    }))
}

/** A stamp has one part for the workspace with its collections and, after a space, one for its pages. */
export async function readStamps({ db }: Runtime, slugs: string[]): Promise<(string | null)[]> {
  const statement = sql`SELECT site_stamps(${slugs}::text[]) AS stamps`
  return (await queryOne<{ stamps: (string | null)[] }>(db.direct, statement)).stamps
}
