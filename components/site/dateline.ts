import { languageOf } from '@/lib/reading/site/locales'
import type { Teaser } from '@/lib/reading/site/read-pages'
import type { HostedSiteView } from '@/lib/reading/site/site'
import { html, type Html } from './html'

/** Who wrote a page, and its date in its own language and the workspace's zone. */
export function dateline(site: HostedSiteView, { locale, byline, publishedAt }: Teaser): Html {
  const date = languageOf(locale, site.workspace.timeZone).formatDate(publishedAt)
  return html`<p class="dateline">
    ${byline && html`<bdi class="byline">${byline}</bdi>`}
    <time datetime="${publishedAt}">${date}</time>
  </p>`
}
