import { setImmediate } from 'node:timers/promises'
import { z } from 'zod'
import { batches } from '@/lib/platform/batches'
import { sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { escapeMarkup } from '@/lib/platform/words'
import { nothingPublished, queryPages, unionOfPages, type HostedSite } from './hosted-site'
import { absoluteUrl, pageLink } from './links'
import type { PageRef } from './page-refs'
import { visiblePageRefs } from './visible-pages'

/** The protocol's limits on one file. */
const MAX_URLS = 50_000
const MAX_BYTES = 50 * 1024 * 1024

/** The bytes of one `<url>` besides its path: the tags, the date and the collection. */
const URL_BYTES = 100 + LIMITS.slugLength

/** Other requests get the thread between so many. */
const URLS_AT_ONCE = 2_000

export const sitemapSchema = z.object({ part: z.coerce.number().int().min(1).max(10_000).optional() })

/** The pages of one file, or how many files it takes to hold them. */
type Sitemap = { refs: PageRef[] } | { parts: number }

/** Oldest first, so that new pages change one part. */
export async function findSitemap(site: HostedSite, { part }: z.output<typeof sitemapSchema>): Promise<Sitemap> {
  const size = await partSize(site)
  if (part === undefined) {
    const { total } = await visiblePageRefs(site, { take: 0, counted: true })
    if (total > size) return { parts: Math.ceil(total / size) }
  }
  const { refs } = await visiblePageRefs(site, { oldestFirst: true, skip: ((part ?? 1) - 1) * size, take: size })
  if (part !== undefined && refs.length === 0) throw nothingPublished()
  return { refs }
}

export async function buildSitemap(site: HostedSite, sitemap: Sitemap): Promise<string> {
  if ('parts' in sitemap) return indexOfParts(site, sitemap.parts)
  const urls: string[] = []
  for (const refs of batches(sitemap.refs, URLS_AT_ONCE)) {
    await setImmediate()
    for (const ref of refs)
      urls.push(`<url>${location(site, pageLink(site, ref))}<lastmod>${ref.updatedAt}</lastmod></url>`)
  }
  return xml('urlset', urls)
}

/**
 * How many URLs fit in one file. It is below `MAX_URLS` only for very long paths, whose bytes percent-encoding may
 * triple.
 */
async function partSize(site: HostedSite): Promise<number> {
  const { longest } = await queryPages<{ longest: number }>(
    site,
    sql`SELECT coalesce(max(octet_length(path)), 0) AS longest FROM ${unionOfPages(site)} p
        WHERE workspace_id = ${site.workspace.id}::uuid`,
  )
  return Math.min(MAX_URLS, Math.floor(MAX_BYTES / (URL_BYTES + absoluteUrl(site, site.root).length + 3 * longest)))
}

function indexOfParts(site: HostedSite, parts: number): string {
  const links = Array.from({ length: parts }, (_, index) => `${site.root}/sitemap.xml?part=${index + 1}`)
  return xml(
    'sitemapindex',
    links.map((link) => `<sitemap>${location(site, link)}</sitemap>`),
  )
}

function location(site: HostedSite, link: string): string {
  return `<loc>${escapeMarkup(absoluteUrl(site, link))}</loc>`
}

function xml(root: string, lines: string[]): string {
  const opening = `<?xml version="1.0" encoding="UTF-8"?>\n<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
  return `${opening}\n${lines.join('\n')}\n</${root}>\n`
}
