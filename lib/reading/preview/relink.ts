import { imageIdsIn } from '@/lib/content/images/image-address'
import { publicRoot } from '@/lib/content/links/site-roots'
import { sanitize, type Relink } from '@/lib/content/markdown/sanitize'
import { builtSiteOf } from '@/lib/platform/config/config'
import type { HostedSite } from '@/lib/reading/site/hosted-site'
import { pageLink, type HostedSiteView, type PageLocation } from '@/lib/reading/site/links'
import { shareRoot } from './addresses'

/**
 * Rewrites addresses for a page that is shown away from its public address. Each is resolved as it would be there, and
 * `divert` may then send it elsewhere. An address on this host stays a path, so that the browser keeps its cookie.
 */
export function relinker(
  { origin, workspace }: Pick<HostedSiteView, 'origin' | 'workspace'>,
  { collection, path }: PageLocation,
  divert: Divert,
): Relink {
  const base = new URL(pageLink({ root: publicRoot(workspace.slug) }, { collection, path }), origin)
  return (address) => {
    const url = address.startsWith('#') ? null : URL.parse(address, base)
    if (!url) return address
    // A path that starts with two slashes would be read as another host.
    const isHere = url.origin === base.origin && !url.pathname.startsWith('//')
    return divert(url) ?? (isHere ? url.pathname + url.search + url.hash : address)
  }
}

/** Gives another address for some of those that a page has. */
export type Divert = (url: URL) => string | undefined

/** Points a page's links to the public site at the same place under `site.root`. */
export function keepLinksInside(site: HostedSite, html: string, page: PageLocation): string {
  return sanitize(html, relinker(site, page, intoSite(site)))
}

export function intoSite(site: HostedSite): Divert {
  return (url) => {
    const path = pathInSite(site, url)
    return path === undefined ? undefined : site.root + path + url.search + url.hash
  }
}

/**
 * Points stored images at a share link. The parsed address is matched, never its text: another host's address may
 * contain ours, and must not get the secret.
 */
export function toSharedImages(publicUrl: string, secret: string): Divert {
  const { origin } = new URL(publicUrl)
  return (url) => {
    const [id] = url.origin === origin ? imageIdsIn(url.pathname, origin) : []
    return id && `${shareRoot(secret)}/images/${id}`
  }
}

function pathInSite(site: HostedSite, url: URL): string | undefined {
  const own = pathBelow(site.origin + publicRoot(site.workspace.slug), url)
  const built = builtSiteOf(site)
  if (own !== undefined || !built) return own
  // A generator chooses its own addresses. Only those that follow the content folder, `/{collection}/{path}`, are
  // recognized.
  const path = pathBelow(built.url ?? site.origin, url) ?? pathBelow(site.origin, url)
  return path === '' || site.collections.some((each) => each.path === path?.split('/')[1]) ? path : undefined
}

/** The part of an address below `root`: empty for the root itself, and otherwise with a leading and no trailing slash. */
function pathBelow(root: string, { origin, pathname }: URL): string | undefined {
  const [prefix, address] = [new URL(root).href.replace(/\/$/, ''), (origin + pathname).replace(/\/$/, '')]
  return `${address}/`.startsWith(`${prefix}/`) ? address.slice(prefix.length) : undefined
}
