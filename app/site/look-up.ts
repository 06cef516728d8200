import { articlePage } from '@/components/site/article-page'
import { indexPage } from '@/components/site/index-page'
import type { Layout } from '@/components/site/layout'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal } from '@/lib/platform/refusal'
import { buildFeed, findFeedPages } from '@/lib/reading/site/build-feed'
import { buildSitemap, findSitemap, sitemapSchema } from '@/lib/reading/site/build-sitemap'
import { findMovedPage, findPageRef } from '@/lib/reading/site/find-page'
import { getIndex, siteLocale } from '@/lib/reading/site/get-index'
import { nothingPublished, requireCollection, type HostedSite } from '@/lib/reading/site/hosted-site'
import { pageLink } from '@/lib/reading/site/links'
import { localeQuerySchema } from '@/lib/reading/site/locales'
import { readPage, readTeasers } from '@/lib/reading/site/read-pages'

/** `inputs` is all that `draw` or `write` depends on, beside the site's workspace and addresses. */
export type SiteResource =
  | { kind: 'page'; inputs: unknown; draw: () => Promise<Layout>; documentIds: string[] }
  | { kind: 'file'; inputs: unknown; write: () => Promise<string>; type: string }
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
    if (collection === 'feed.xml') {
      const inputs = [await findFeedPages(site), siteLocale(site, locale)] as const
      return file('atom+xml', inputs, () => buildFeed(site, ...inputs))
    }
    if (collection === 'sitemap.xml') {
      const sitemap = await findSitemap(site, parseInput(sitemapSchema, query))
      return file('xml', sitemap, () => buildSitemap(site, sitemap))
    }
    const index = await getIndex(site, { collection, locale, cursor: query.cursor })
    return {
      kind: 'page',
      inputs: index,
      draw: async () => indexPage(site, index, await readTeasers(site, index.refs, index.locale)),
      documentIds: index.refs.map(({ documentId }) => documentId),
    }
  }

  const address = { collection, path: rest.join('/'), locale }
  const ref = await findPageRef(site, address)
  if (ref) {
    const section = requireCollection(site, collection)
    return {
      kind: 'page',
      inputs: [ref, section, locale],
      draw: async () => articlePage(site, section, await readPage(site, ref, locale)),
      documentIds: [ref.documentId],
    }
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

function file(subtype: string, inputs: unknown, write: () => Promise<string>): SiteResource {
  return { kind: 'file', inputs, write, type: `application/${subtype}; charset=utf-8` }
}
