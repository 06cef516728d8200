import { indexLink } from '@/lib/delivery/links'
import type { SiteView } from '@/lib/delivery/site'
import { html } from './html'
import { layout } from './layout'

export function notFoundPage(site: SiteView | undefined): string {
  return notice(site, 'Page not found', 'Nothing is published at this address.')
}

export function failurePage(site: SiteView | undefined, message: string): string {
  return notice(site, 'This page could not be shown', message)
}

function notice(site: SiteView | undefined, title: string, message: string): string {
  return layout(site, {
    title,
    locale: 'en',
    head: html`<meta name="robots" content="noindex" />`,
    main: html`<div class="notice">
      <h1>${title}</h1>
      <p>${message}</p>
      ${site && html`<p><a href="${indexLink(site)}">Go to the front page</a></p>`}
    </div>`,
  })
}
