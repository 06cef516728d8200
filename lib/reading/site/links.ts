import type { Workspace } from '@/lib/identity/access/context'

export interface PageLocation {
  collection: string
  path: string
  /** The locale to link to, which is left out of the address when it is the first of `locales`. */
  locale?: string
  locales?: string[]
}

/** What it takes to draw a site's pages and link them. */
export interface HostedSiteView {
  workspace: Workspace
  /** The public address, with no slash at its end. */
  origin: string
  /** The path of the index, under which every link lies. */
  root: string
}

export function pageLink(
  { root }: Pick<HostedSiteView, 'root'>,
  { collection, path, locale, locales }: PageLocation,
): string {
  const encoded = path.split('/').map(encodeURIComponent).join('/')
  return `${root}/${collection}/${encoded}${query({ locale: locale === locales?.[0] ? undefined : locale })}`
}

export function indexLink(
  site: HostedSiteView,
  to: { collection?: string; locale?: string; cursor?: string } = {},
): string {
  const path = to.collection ? `${site.root}/${to.collection}` : site.root
  return path + query({ locale: unlessDefault(site, to.locale), cursor: to.cursor })
}

export function feedLink(site: HostedSiteView, locale?: string): string {
  return `${site.root}/feed.xml${query({ locale: unlessDefault(site, locale) })}`
}

/** Makes a path on this host absolute, and leaves a full address as it is. */
export function absoluteUrl({ origin }: HostedSiteView, address: string): string {
  return address.startsWith('/') ? origin + address : address
}

function unlessDefault({ workspace: { locales } }: HostedSiteView, locale: string | undefined): string | undefined {
  return locales.slice(1).find((each) => each === locale)
}

function query(values: Record<string, string | undefined>): string {
  const pairs = Object.entries(values).flatMap(([name, value]) => (value ? `${name}=${encodeURIComponent(value)}` : []))
  return pairs.length > 0 ? `?${pairs.join('&')}` : ''
}
