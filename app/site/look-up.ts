import { articlePage } from '@/components/site/article-page'
import { indexPage } from '@/components/site/index-page'
import type { Layout } from '@/components/site/layout'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal } from '@/lib/platform/refusal'
import { buildFeed } from '@/lib/reading/site/build-feed'
import { buildSitemap, sitemapSchema } from '@/lib/reading/site/build-sitemap'
import { findMovedPage, findPage } from '@/lib/reading/site/find-page'
import { getIndex } from '@/lib/reading/site/get-index'
import { nothingPublished, requireCollection, type HostedSite } from '@/lib/reading/site/hosted-site'
import { pageLink } from '@/lib/reading/site/links'
import { localeQuerySchema } from '@/lib/reading/site/locales'

export type SiteResource =
  | { kind: 'page'; page: Layout; documentIds: string[] }
  | { kind: 'file'; body: string; type: string }
  | { kind: 'moved'; link: string }

/** Finds the page, index, feed, sitemap or redirect at `segments` under a site's root, or throws a `Refusal`. */
export async function lookUp(
  site: HostedSite,
  segments: string[],
  query: Record<string, string>,
): Promise<SiteResource> {
  const { locale } = parseInput(localeQuerySchema, query)
  const [collection, ...rest] = segments

  if (collection === undefined || rest.length === 0) {
    if (collection === 'feed.xml') return file('atom+xml', await buildFeed(site, locale))
    if (collection === 'sitemap.xml') return file('xml', await buildSitemap(site, parseInput(sitemapSchema, query)))
    const index = await getIndex(site, { collection, locale, cursor: query.cursor })
    return { kind: 'page', page: indexPage(site, index), documentIds: index.teasers.map(({ id }) => id) }
  }

  const address = { collection, path: rest.join('/'), locale }
  const page = await findPage(site, address)
  if (page) {
    return { kind: 'page', page: articlePage(site, requireCollection(site, collection), page), documentIds: [page.id] }
  }
  const moved = await findMovedPage(site, address)
  if (!moved) throw nothingPublished()
  return { kind: 'moved', link: pageLink(site, moved) }
}

/** `lookUp` for a site that draws its own "not found". */
export function lookUpOrNothing(...address: Parameters<typeof lookUp>): Promise<SiteResource | null> {
  return lookUp(...address).catch((error: unknown) => {
    if (isRefusal(error)) return null
    throw error
  })
}

function file(subtype: string, body: string): SiteResource {
  return { kind: 'file', body, type: `application/${subtype}; charset=utf-8` }
}
