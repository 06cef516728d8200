import type { SiteIndex } from '@/lib/reading/site/get-index'
import { indexLink, pageLink, type HostedSiteView } from '@/lib/reading/site/links'
import { languageOf } from '@/lib/reading/site/locales'
import type { Teaser } from '@/lib/reading/site/read-pages'
import { dateline } from './article-page'
import { html, type Html } from './html'
import { ariaCurrent, sharingTags, type Layout } from './layout'

export function indexPage(site: HostedSiteView, index: SiteIndex, teasers: Teaser[]): Layout {
  const { name, locales } = site.workspace
  const { collection, locale, cursor } = index
  const here = { collection: collection?.path, locale, cursor }
  const title = collection ? `${collection.name} · ${name}` : name
  const empty = cursor ? 'There is nothing older.' : 'Nothing has been published yet.'
  return {
    title,
    locale,
    head: sharingTags(site, indexLink(site, here), { 'og:type': 'website', 'og:title': title }),
    translations: locales.map((each) => ({ locale: each, link: indexLink(site, { ...here, locale: each }) })),
    main: html`<h1 class="unseen">${collection?.name ?? name}</h1>
      ${index.collections.length > 1 && collectionLinks(site, index)} ${teasers.map((each) => teaser(site, each))}
      ${teasers.length === 0 && html`<p class="notice" lang="en" dir="ltr">${empty}</p>`} ${pager(site, index)}`,
  }
}

function collectionLinks(site: HostedSiteView, { collections, collection, locale }: SiteIndex): Html {
  const links = collections.map(({ path, name }) => {
    const link = indexLink(site, { collection: path, locale })
    return html`<a href="${link}" ${ariaCurrent(path === collection?.path)}>${name}</a>`
  })
  return html`<nav class="sections" aria-label="Sections">
    <a href="${indexLink(site, { locale })}" lang="en" ${ariaCurrent(!collection)}>Latest</a>${links}
  </nav>`
}

function teaser(site: HostedSiteView, page: Teaser): Html {
  const { direction } = languageOf(page.locale, site.workspace.timeZone)
  return html`<article class="teaser" lang="${page.locale}" dir="${direction}">
    <div>
      <h2><a href="${pageLink(site, page)}">${page.title}</a></h2>
      ${page.summary && html`<p class="summary">${page.summary}</p>`} ${dateline(site, page)}
    </div>
    ${page.leadImage && html`<img src="${page.leadImage}" alt="" loading="lazy" />`}
  </article>`
}

function pager(site: HostedSiteView, { collection, locale, cursor, nextCursor }: SiteIndex): Html | false {
  if (!cursor && !nextCursor) return false
  const first = { collection: collection?.path, locale }
  return html`<nav class="pager" aria-label="Pages" lang="en">
    ${cursor && html`<a href="${indexLink(site, first)}">Newest</a>`}
    ${nextCursor && html`<a rel="next" href="${indexLink(site, { ...first, cursor: nextCursor })}">Older</a>`}
  </nav>`
}
