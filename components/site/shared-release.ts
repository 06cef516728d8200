import { shareRoot } from '@/lib/reading/preview/addresses'
import type { SharedChanges, SharedSite } from '@/lib/reading/preview/shared-site'
import { indexLink, pageLink } from '@/lib/reading/site/links'
import { html, type Html } from './html'
import { layout, PRIVATE_TAGS, type Layout } from './layout'
import { CHANGE_WORDS } from './preview-facts'
import { shareBar } from './shared-page'

/** A page of the site behind a link to a release. */
export function sharedSitePage(site: SharedSite, page: Layout): string {
  const { secret, name } = site.shared
  const about = html`<p class="bar-when">
      <strong><bdi>${name}</bdi></strong>
    </p>
    <a class="bar-button" href="${shareRoot(secret)}">What changes</a>`
  return layout(site, page, shareBar(site.shared, about))
}

/** What a link to a release opens on: the pages that it changes. */
export function sharedChangesPage(site: SharedSite, { changes, nextCursor }: SharedChanges): Layout {
  const { secret, name } = site.shared
  const items = changes.map((page): Html => {
    const title = html`<bdi lang="${page.locale}">${page.title}</bdi>`
    const named = page.change === 'removed' ? title : html`<a href="${pageLink(site, page)}">${title}</a>`
    return html`<li>${named} (${CHANGE_WORDS[page.change]})</li>`
  })
  return {
    title: name,
    locale: 'en',
    head: PRIVATE_TAGS,
    main: html`<header class="opening">
        <h1><bdi>${name}</bdi></h1>
        <p class="summary">
          These changes are not public yet, and may still be edited. New pages carry today’s date until they go out.
        </p>
      </header>
      <div class="text">
        ${
          items.length > 0
            ? html`<ul>
                ${items}
              </ul>`
            : !nextCursor && html`<p>There are no changes to show yet.</p>`
        }
        ${nextCursor && html`<p><a rel="next" href="${shareRoot(secret)}?cursor=${nextCursor}">More changes</a></p>`}
        <p><a href="${indexLink(site)}">Browse the site with these changes</a></p>
      </div>`,
  }
}

/** What a link to a release leads to once that is out. */
export function releaseIsOutPage(liveLink: string): Layout {
  return {
    title: 'This release has gone out',
    locale: 'en',
    head: PRIVATE_TAGS,
    main: html`<div class="notice">
      <h1>This release has gone out</h1>
      <p>There is nothing left to preview.</p>
      <p><a href="${liveLink}">Go to the live site</a></p>
    </div>`,
  }
}
