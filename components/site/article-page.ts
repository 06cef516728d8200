import type { Collection } from '@/lib/identity/access/context'
import { absoluteUrl, indexLink, pageLink, type HostedSiteView } from '@/lib/reading/site/links'
import { languageOf } from '@/lib/reading/site/locales'
import type { PublicPage, Teaser } from '@/lib/reading/site/read-pages'
import { html, Html } from './html'
import { sharingTags, type Layout } from './layout'

export function articlePage(site: HostedSiteView, collection: Collection, page: PublicPage): Layout {
  const { locale, title } = page
  const section = indexLink(site, { collection: collection.path, locale })
  return {
    title: `${title} · ${site.workspace.name}`,
    locale,
    head: head(site, page),
    translations: page.locales.map((each) => ({ locale: each, link: pageLink(site, { ...page, locale: each }) })),
    main: article(page, {
      above: html`<a class="kicker" href="${section}">${collection.name}</a>`,
      below: dateline(site, page),
    }),
  }
}

/** A page's own text, with whatever stands above and below its title. */
export function article(
  page: Pick<PublicPage, 'title' | 'summary' | 'leadImage' | 'html'>,
  { above, below }: { above?: Html; below?: Html },
): Html {
  const { title, summary, leadImage } = page
  return html`<article>
    <header class="opening">
      ${above}
      <h1>${title}</h1>
      ${summary && html`<p class="summary">${summary}</p>`} ${below}
    </header>
    ${leadImage && html`<img class="lead" src="${leadImage}" alt="" />`}
    <div class="text">${new Html(page.html)}</div>
  </article>`
}

function head(site: HostedSiteView, page: PublicPage): Html {
  const tags = sharingTags(site, pageLink(site, page), {
    'og:type': 'article',
    'og:title': page.title,
    'og:description': page.summary,
    'og:image': page.leadImage && absoluteUrl(site, page.leadImage),
    'og:locale': languageOf(page.locale, site.workspace.timeZone).territorial,
    'article:published_time': page.publishedAt,
    'article:modified_time': page.updatedAt,
  })
  const names = {
    description: page.summary,
    author: page.byline,
    'twitter:card': page.leadImage ? 'summary_large_image' : 'summary',
  }
  const named = Object.entries(names).map(
    ([name, content]) => content && html`<meta name="${name}" content="${content}" />`,
  )
  return html`${tags}${named}`
}

/** Who wrote a page, and its date in its own language and the workspace's zone. */
export function dateline(site: HostedSiteView, { locale, byline, publishedAt }: Teaser): Html {
  const date = languageOf(locale, site.workspace.timeZone).formatDate(publishedAt)
  return html`<p class="dateline">
    ${byline && html`<bdi class="byline">${byline}</bdi>`}
    <time datetime="${publishedAt}">${date}</time>
  </p>`
}
