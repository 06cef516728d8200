import { sanitize, type Relink } from '@/lib/content/markdown/sanitize'
import { databaseNow } from '@/lib/platform/db/clock'
import { fragment, ifGiven, sql, uuids, type Fragment } from '@/lib/platform/db/sql'
import type { Runtime } from '@/lib/platform/runtime'
import { isUuid } from '@/lib/platform/schemas'
import { pinnedVersion } from '@/lib/publishing/deployments/coming-pages'
import { hasLivePage } from '@/lib/publishing/deployments/due-takedowns'
import { ofDocuments, ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { LIVE_PAGES, nothingPublished, openHostedSite, type HostedSite } from '@/lib/reading/site/hosted-site'
import type { PageLocation } from '@/lib/reading/site/links'
import { readTeasers, type Teaser } from '@/lib/reading/site/read-pages'
import { visiblePageRefs } from '@/lib/reading/site/visible-pages'
import { sharedSiteRoot } from './addresses'
import type { SharedRelease } from './open-share-link'
import { pagesAt, standInDate, untimedPages } from './pages-at'
import type { PreviewChange } from './read-changes'
import { intoSite, relinker, toSharedImages } from './relink'

const PAGE_SIZE = 50

/** The live site with one release on top of it, as someone with a link to that release sees it. */
export interface SharedSite extends HostedSite {
  shared: SharedRelease
  /** Picks the items that the link shows. */
  isItem: Fragment
}

/**
 * Nothing in a shared site depends on the release's time or state, or on any other schedule. So it has the versions that
 * the release pins and not a later edit of a draft, and `beforeRead` is asked about every page as of now.
 */
export async function openSharedSite(runtime: Runtime, shared: SharedRelease): Promise<SharedSite> {
  const { secret, workspace, releaseId, collectionIds } = shared
  const live = await openHostedSite(runtime, workspace.slug)
  const isItem = fragment((s) => sql`${ofRelease(releaseId)(s)} AND ${s}.collection_id = ANY(${uuids(collectionIds)})`)
  const arriving = untimedPages(
    isItem,
    pinnedVersion,
    standInDate(await databaseNow(runtime.db.client), workspace.timeZone),
  )
  const pages = pagesAt(
    live.collections.map(({ id }) => id),
    isItem,
    arriving,
  )
  const site = { ...live, pages, root: sharedSiteRoot(secret) }

  const [toImages, inside] = [toSharedImages(site.origin, secret), intoSite(site)]
  const relinkOn = (page: PageLocation): Relink => relinker(site, page, (url) => toImages(url) ?? inside(url))
  return {
    ...{ ...site, shared, isItem },
    relink: (html, page) => sanitize(html, relinkOn(page)),
    relinkLeadImage: (address, page) => relinkOn(page)(address),
  }
}

export interface SharedChanges {
  changes: (Teaser & Pick<PreviewChange, 'change'>)[]
  nextCursor: string | null
}

/** What a shared release changes, a part at a time. A page is named only as the shared site or the live one shows it. */
export async function listSharedChanges(
  site: SharedSite,
  { cursor, locale }: { cursor?: string; locale?: string },
): Promise<SharedChanges> {
  if (cursor !== undefined && !isUuid(cursor)) throw nothingPublished()
  const items = await site.db.client.$queryRaw<{ id: string; isTakedown: boolean }[]>`
    SELECT document_id AS id, version_id IS NULL AS "isTakedown" FROM schedules s
    WHERE ${site.isItem('s')} AND (version_id IS NOT NULL OR ${hasLivePage('s')})
      AND ${ifGiven(cursor, (after) => sql`document_id > ${after}::uuid`)}
    ORDER BY document_id LIMIT ${PAGE_SIZE + 1}`
  const listed = items.slice(0, PAGE_SIZE)
  const where = ofDocuments(listed.map(({ id }) => id))
  const [{ refs: before }, { refs: after }] = [
    await visiblePageRefs({ ...site, pages: LIVE_PAGES }, { where }),
    await visiblePageRefs(site, { where }),
  ]
  const refs = listed.flatMap(({ id, isTakedown }) =>
    (isTakedown ? before : after).filter(({ documentId }) => documentId === id),
  )
  const has = (pages: typeof refs, { id }: Teaser): boolean => pages.some(({ documentId }) => documentId === id)
  return {
    changes: (await readTeasers(site, refs, locale)).map((page) => ({
      ...page,
      change: !has(after, page) ? 'removed' : has(before, page) ? 'updated' : 'added',
    })),
    nextCursor: items.length > PAGE_SIZE ? (listed.at(-1)?.id ?? null) : null,
  }
}
