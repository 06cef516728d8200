import { formatWithZone } from '@/lib/platform/time/format'
import type { SharedPage } from '@/lib/reading/preview/read-shared'
import { article } from './article-page'
import { html, type Html } from './html'
import { masthead, PRIVATE_TAGS, wholeDocument } from './layout'

/** The page behind a share link. It shows no date, which would give the slot away, and no link into the site. */
export function sharedPage({ workspace, expiresAt, ...page }: SharedPage): string {
  const { locale, locales, title, byline } = page
  const translations = locales.map((each) => ({ locale: each, link: `?locale=${each}` }))
  const below = byline ? html`<p class="dateline"><bdi class="byline">${byline}</bdi></p>` : undefined
  return wholeDocument({
    title,
    locale,
    head: PRIVATE_TAGS,
    body: html`${shareBar({ workspace, expiresAt })}
      ${masthead(html`<bdi class="name">${workspace.name}</bdi>`, locale, translations)}
      <main>${article(page, { below })}</main>`,
  })
}

/** The bar above whatever a share link shows. */
export function shareBar({ workspace, expiresAt }: Pick<SharedPage, 'workspace' | 'expiresAt'>, about?: Html): Html {
  return html`<aside class="bar bar-narrow" aria-label="About this link" lang="en" dir="ltr">
    <div class="bar-row">
      <strong class="bar-tag">Shared privately</strong>
      ${about}
      <p>Please do not pass this link on. It works until ${formatWithZone(expiresAt, workspace.timeZone)}.</p>
    </div>
  </aside>`
}
