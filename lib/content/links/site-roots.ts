import type { Context } from '@/lib/identity/access/context'
import { builtSiteOf } from '@/lib/platform/config/config'

export function publicRoot(slug: string): string {
  return `/site/${slug}`
}

/** An address as `page_links` keeps it: decoded, with no scheme, query, anchor or final slash. */
export function storedAddress(host: string, pathname: string): string {
  return (host && `//${host}`) + decodeURIComponent(pathname).replace(/\/$/, '').normalize('NFC')
}

/**
 * What may stand before `/{collection}/{path}` in the stored address of a link to a workspace's own page, longest first.
 * A generator chooses its own addresses, so on a built site only those that follow the content folder are known.
 */
export function siteRoots(ctx: Pick<Context, 'config' | 'settings' | 'workspace'>): string[] {
  const built = builtSiteOf(ctx)
  const { url } = ctx.settings
  const homes = [url + publicRoot(ctx.workspace.slug), ...(built ? [built.url ?? url, url] : [])].map(
    (home) => new URL(home),
  )
  const roots = homes.flatMap(({ host, pathname }) => [storedAddress(host, pathname), storedAddress('', pathname)])
  return [...new Set(roots)].sort((a, b) => b.length - a.length)
}
