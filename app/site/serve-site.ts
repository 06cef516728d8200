import { articlePage } from '@/components/site/article-page'
import { indexPage } from '@/components/site/index-page'
import { failurePage, notFoundPage } from '@/components/site/notice-pages'
import { readQuery } from '@/lib/api/read-input'
import { reportUnexpected } from '@/lib/core/log'
import { parse } from '@/lib/core/parse'
import { isRefusal } from '@/lib/core/refusal'
import { buildFeed } from '@/lib/delivery/build-feed'
import { buildSitemap, sitemapSchema } from '@/lib/delivery/build-sitemap'
import { findMovedPage, findPage } from '@/lib/delivery/find-page'
import { getIndex } from '@/lib/delivery/get-index'
import { pageLink } from '@/lib/delivery/links'
import { localeQuerySchema } from '@/lib/delivery/locales'
import { revalidated } from '@/lib/delivery/revalidated'
import { nothingThere, requireCollection, type Site } from '@/lib/delivery/site'

const HTML = {
  'Content-Type': 'text/html; charset=utf-8',
  // The site shares an origin with the desk, so it has this guard behind the sanitizer's.
  'Content-Security-Policy': "script-src 'none'; object-src 'none'; base-uri 'none'; form-action 'none'",
}
const ATOM = { 'Content-Type': 'application/atom+xml; charset=utf-8' }
const XML = { 'Content-Type': 'application/xml; charset=utf-8' }
const UNCACHED = { 'Cache-Control': 'no-store' }

/** Answers for whatever lies at `segments` under a site's root. */
export function serveSite(site: Site, segments: string[], request: Request): Promise<Response> {
  return respondWithPage(site, async () => {
    const query = readQuery(request)
    const { locale } = parse(localeQuerySchema, query)
    const [collection, ...rest] = segments

    if (collection === undefined || rest.length === 0) {
      if (collection === 'feed.xml') return revalidated(request, await buildFeed(site, locale), ATOM)
      if (collection === 'sitemap.xml') {
        return revalidated(request, await buildSitemap(site, parse(sitemapSchema, query)), XML)
      }
      const index = await getIndex(site, { collection, locale, cursor: query.cursor })
      return revalidated(request, indexPage(site, index), HTML)
    }

    const address = { collection, path: rest.join('/'), locale }
    const page = await findPage(site, address)
    if (page) return revalidated(request, articlePage(site, requireCollection(site, collection), page), HTML)
    const moved = await findMovedPage(site, address)
    if (!moved) throw nothingThere()
    // A browser would otherwise keep the redirect for good, and loop once the page moved back.
    return new Response(null, { status: 301, headers: { ...UNCACHED, Location: pageLink(site, moved) } })
  })
}

/** Turns an error into a page. To a reader, an address with a bad cursor or locale is one with nothing at it. */
export async function respondWithPage(site: Site | undefined, work: () => Promise<Response>): Promise<Response> {
  const headers = { ...HTML, ...UNCACHED }
  try {
    return await work()
  } catch (error) {
    if (isRefusal(error)) return new Response(notFoundPage(site), { status: 404, headers })
    return new Response(failurePage(site, reportUnexpected(error)), { status: 500, headers })
  }
}
