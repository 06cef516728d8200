import { Feed } from 'feed'
import { withAbsoluteAddresses } from '@/lib/content/markdown/render-body'
import { escapeMarkup } from '@/lib/platform/words'
import type { HostedSite } from './hosted-site'
import { absoluteUrl, feedLink, indexLink, pageLink } from './links'
import type { PageRef } from './page-refs'
import { readPages } from './read-pages'
import { visiblePageRefs } from './visible-pages'

const FEED_SIZE = 50

/** A longer page goes in with its summary alone, which keeps a feed to a few megabytes. */
const MAX_CONTENT_CHARACTERS = 64 * 1024

/** The characters that XML cannot hold even as references. The `feed` package lets them through. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu

export async function findFeedPages(site: HostedSite): Promise<PageRef[]> {
  return (await visiblePageRefs(site, { take: FEED_SIZE })).refs
}

/**
 * Pages as Atom. `feed` declares titles and summaries to be HTML, and guards only the first `]]>` in each,
 * so they go in escaped. Sanitized HTML has no `]]>` either.
 */
export async function buildFeed(site: HostedSite, refs: PageRef[], locale: string): Promise<string> {
  const { id, name } = site.workspace
  const feed = new Feed({
    id: `urn:uuid:${id}`,
    title: asXmlText(name),
    author: { name: asXmlText(name) },
    link: absoluteUrl(site, indexLink(site, { locale })),
    feed: absoluteUrl(site, feedLink(site, locale)),
    updated: new Date(Math.max(0, ...refs.map(({ updatedAt }) => Date.parse(updatedAt)))),
    generator: false,
  })

  for await (const page of readPages(site, refs, locale)) {
    const link = absoluteUrl(site, pageLink(site, page))
    feed.addItem({
      id: `urn:uuid:${page.id}`,
      link,
      title: escapeMarkup(page.title),
      description: page.summary ? escapeMarkup(page.summary) : undefined,
      content:
        page.html.length <= MAX_CONTENT_CHARACTERS ? await withAbsoluteAddresses(id, page.html, link) : undefined,
      author: page.byline ? [{ name: asXmlText(page.byline) }] : undefined,
      published: new Date(page.publishedAt),
      date: new Date(page.updatedAt),
    })
  }
  return feed.atom1().replace(NOT_XML, '')
}

/** The XML writer takes `&amp;` to be escaped already, which would turn that text into `&`. */
function asXmlText(text: string): string {
  return text.replaceAll('&', '&amp;')
}
