import { absoluteUrl, feedLink, indexLink, type HostedSiteView } from '@/lib/reading/site/links'
import { languageOf } from '@/lib/reading/site/locales'
import { html, type Html } from './html'

/** The same page in one of its locales. */
interface Translation {
  locale: string
  link: string
}

export interface Layout {
  title: string
  locale: string
  head: Html
  /** The page in each of its locales, the default first. */
  translations?: Translation[]
  main: Html
}

/** Tags for a page that is not public. They repeat the private headers, which a saved copy would lose. */
export const PRIVATE_TAGS: Html = html`<meta name="robots" content="noindex, nofollow, noarchive" />
  <meta name="referrer" content="no-referrer" />`

/**
 * A page of the site. Without a site, as when the address names none, it has no masthead or footer. With a `bar` it is
 * a preview, which tells search engines and link cards nothing.
 */
export function layout(site: HostedSiteView | undefined, page: Layout, bar?: Html): string {
  const { title, locale, translations = [] } = page
  const feed = site && feedLink(site, locale)
  const alternates = site && translations.length > 1 && alternateLinks(site, translations)
  const tags = html`${feed && html`<link rel="alternate" type="application/atom+xml" href="${feed}" />`} ${alternates}
  ${page.head}`
  const name = site && html`<a class="name" dir="auto" href="${indexLink(site, { locale })}">${site.workspace.name}</a>`
  return wholeDocument({
    title: bar ? `Preview: ${title}` : title,
    locale,
    head: bar ? PRIVATE_TAGS : tags,
    body: html`${bar}${name && masthead(name, locale, translations)}
      <main id="page">${page.main}</main>
      ${site && html`<footer><bdi>${site.workspace.name}</bdi><a href="${feed}" lang="en">Feed</a></footer>`}`,
  })
}

export function wholeDocument({ title, locale, head, body }: Omit<Layout, 'main'> & { body: Html }): string {
  return html`<!doctype html>
    <html lang="${locale}" dir="${languageOf(locale, 'UTC').direction}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${head}
        <link rel="stylesheet" href="/site/_assets/site.css" />
        <link rel="icon" href="data:," />
      </head>
      <body>
        ${body}
      </body>
    </html>`.source
}

/** The canonical address and Open Graph's tags. A property without a value is left out. */
export function sharingTags(site: HostedSiteView, link: string, properties: Record<string, string | null>): Html {
  const url = absoluteUrl(site, link)
  const tags = Object.entries({ 'og:url': url, 'og:site_name': site.workspace.name, ...properties }).map(
    ([property, content]) => content && html`<meta property="${property}" content="${content}" />`,
  )
  return html`<link rel="canonical" href="${url}" />${tags}`
}

function alternateLinks(site: HostedSiteView, translations: Translation[]): Html[] {
  const fallback = translations.slice(0, 1).map(({ link }) => ({ locale: 'x-default', link }))
  return [...translations, ...fallback].map(
    ({ locale, link }) => html`<link rel="alternate" hreflang="${locale}" href="${absoluteUrl(site, link)}" />`,
  )
}

export function masthead(name: Html, current: string, translations: Translation[]): Html {
  const links = translations.map(({ locale, link }) => {
    const language = languageOf(locale, 'UTC').name
    return html`<a href="${link}" hreflang="${locale}" lang="${locale}" ${ariaCurrent(locale === current)}
      >${language}</a
    >`
  })
  return html`<header class="masthead">
    ${name} ${links.length > 1 && html`<nav aria-label="Languages">${links}</nav>`}
  </header>`
}

/** The attribute of a link to where the reader already is. */
export function ariaCurrent(isCurrent: boolean): Html | false {
  return isCurrent && html`aria-current="page"`
}
