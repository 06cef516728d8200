import { indexLink, type HostedSiteView } from '@/lib/reading/site/links'
import { html } from './html'
import { PRIVATE_TAGS, type Layout } from './layout'

export function notFoundPage(site: HostedSiteView | undefined): Layout {
  return messagePage(site, 'Page not found', 'Nothing is published at this address.')
}

export function failurePage(site: HostedSiteView | undefined, message: string): Layout {
  return messagePage(site, 'This page could not be shown', message)
}

export function messagePage(site: HostedSiteView | undefined, title: string, message: string): Layout {
  return {
    title,
    locale: 'en',
    head: PRIVATE_TAGS,
    main: html`<div class="notice">
      <h1>${title}</h1>
      <p>${message}</p>
      ${site && html`<p><a href="${indexLink(site)}">Go to the front page</a></p>`}
    </div>`,
  }
}
