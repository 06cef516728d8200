import { goesOut } from '@/lib/content/documents/schedule-progress'
import { imageAddress } from '@/lib/content/images/image-address'
import { fragment, sql, type Fragment } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { findNextCohorts } from '@/lib/publishing/deployments/cohorts'
import { arrivingPages, findSharedPages } from '@/lib/publishing/deployments/coming-pages'
import { pagesAt } from '@/lib/reading/preview/pages-at'
import { findLiveSite, type HostedSite } from '@/lib/reading/site/hosted-site'
import type { PageLocation } from '@/lib/reading/site/links'
import { readPageRefs } from '@/lib/reading/site/page-refs'
import { readStamps } from './watch-sites'

/** A slot's answers are made this long before it. */
const AHEAD_MS = 8_000

/** How many of a slot's pages are taken to be wanted at once. */
const FIRST_PAGES = 20

const WARM_CONNECTIONS = 4

/** A workspace's next slot. */
export interface ComingSlot {
  workspaceId: string
  slug: string
  instant: Date
  size: number
  /** The instant on `performance.now()`'s clock. */
  readyAt: number
}

/** The slots of the next few seconds, the earliest first. */
export async function findComingSlots({ db, config }: Runtime): Promise<ComingSlot[]> {
  if (!config.scheduledPublication.enabled) return []
  // This machine's clock will do for a horizon, since an answer that is not made ahead is only made later.
  const horizon = new Date(Date.now() + AHEAD_MS)
  const found = await findNextCohorts(db.client, horizon, { except: Object.keys(config.sites) })
  const now = performance.now()
  const coming = found.filter(({ readyInMs }) => readyInMs > 0).sort((a, b) => a.readyInMs - b.readyInMs)
  if (coming.length === 0) return []
  const where = { id: { in: coming.map(({ workspaceId }) => workspaceId) } }
  const slugs = new Map((await db.client.workspace.findMany({ where })).map(({ id, slug }) => [id, slug]))
  return coming.flatMap(({ workspaceId, dueAt, size, readyInMs }) => {
    const slug = slugs.get(workspaceId)
    return slug ? { workspaceId, slug, instant: dueAt, size, readyAt: now + readyInMs } : []
  })
}

interface SiteAfterSlot {
  site: HostedSite
  /** The first of the pages that the slot puts up, and the addresses of their images. */
  pages: PageLocation[]
  images: string[]
}

/** A site as it is expected to be after a slot. It hides nothing, and must never be shown to a reader. */
export async function openSiteAfter(runtime: Runtime, slot: ComingSlot): Promise<SiteAfterSlot | undefined> {
  const { client } = runtime.db
  const live = await findLiveSite(runtime, slot.slug)
  if (!live) return undefined
  const coming: Fragment = fragment(
    (s) =>
      sql`(${s}.workspace_id = ${slot.workspaceId}::uuid AND ${goesOut(s)} AND ${s}.due_at <= ${slot.instant}::timestamp)`,
  )
  const arriving = arrivingPages(coming, { sharesPage: await findSharedPages(client, slot.workspaceId) })
  const pages = await client.$queryRaw<(PageLocation & { images: [id: string, type: string][] })[]>`
    SELECT (SELECT path FROM collections WHERE id = s.collection_id) AS collection,
      (SELECT path FROM versions WHERE id = s.version_id) AS path,
      (SELECT coalesce(json_agg(json_build_array(i.id, i.type)), '[]')
        FROM image_uses u JOIN images i ON i.id = u.image_id WHERE u.version_id = s.version_id) AS images
    FROM (SELECT * FROM schedules s WHERE ${coming('s')} AND version_id IS NOT NULL LIMIT ${FIRST_PAGES}) s`
  const collectionIds = live.collections.map(({ id }) => id)
  return {
    site: { ...live, pages: pagesAt(collectionIds, coming, arriving) },
    pages,
    images: pages.flatMap(({ images }) => images.map(([id, type]) => imageAddress(id, type))).slice(0, FIRST_PAGES),
  }
}

/**
 * Runs a reader's statements on several connections at once. A slot's first readers all need one together, and a new
 * connection's first answer takes longer than the commit.
 */
export async function warmConnections(runtime: Runtime, { slug }: ComingSlot): Promise<void> {
  const site = !runtime.db.embedded && (await findLiveSite(runtime, slug))
  if (!site) return
  const reads = [
    () => readStamps(runtime, [slug]),
    () => findLiveSite(runtime, slug),
    () => readPageRefs(site, { collectionId: site.collections[0]?.id, take: 1, counted: true }),
  ]
  for (const read of reads) await Promise.all(Array.from({ length: WARM_CONNECTIONS }, () => read()))
}
