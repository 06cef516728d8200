import type { Content } from '@/lib/content/documents/content'
import type { Context } from '@/lib/identity/access/context'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { isStorable } from '@/lib/platform/schemas'
import { publicRoot, storedAddress } from './site-roots'
import { writtenLinks } from './written-links'

/** Stands for the site's own host, whatever that is later. */
const HERE = 'here.invalid'

/** Longer than any page's address, and short enough for an index. */
const MAX_ADDRESS_BYTES = 2400

interface Written extends Pick<Content, 'path' | 'locales'> {
  id: string
  collectionId: string
}

/**
 * Notes the links of each new version that may lead to a page of its site. They are kept whatever their host, so that
 * they stay right when the public address changes or the workspace gets a built site.
 */
export async function recordLinks(tx: Queryable, ctx: Context, versions: Written[]): Promise<void> {
  const links = versions.flatMap((version) => {
    const resolve = resolverOn(ctx, version)
    const addresses = new Set(Object.values(version.locales).flatMap(({ body }) => writtenLinks(body, resolve)))
    return Array.from(addresses, (address) => ({ id: version.id, address }))
  })
  if (links.length === 0) return
  await tx.$executeRaw`
    INSERT INTO page_links (version_id, address) SELECT * FROM jsonb_to_recordset(${jsonb(links)}) AS link(id uuid, address text)`
}

/** Gives the stored form of an address on a version's page, if that could be another page's. */
function resolverOn(
  { workspace, collections }: Context,
  { collectionId, path }: Written,
): (written: string) => string | undefined {
  const root = publicRoot(workspace.slug)
  const own = `${root}/${collections.find(({ id }) => id === collectionId)?.path}/${path}`
  const isPagePath = (pathname: string): boolean =>
    (pathname.startsWith(`${root}/`) && /^[^/]+\/./.test(pathname.slice(root.length + 1))) ||
    collections.some((collection) => pathname.slice(0, -1).includes(`/${collection.path}/`))

  return (written) => {
    const url = URL.parse(written, `https://${HERE}${own}`)
    if (!url || !/^https?:$/.test(url.protocol) || !isPagePath(url.pathname)) return undefined
    try {
      const address = storedAddress(url.host === HERE ? '' : url.host, url.pathname)
      return address !== own && isStorable(address) && Buffer.byteLength(address) <= MAX_ADDRESS_BYTES
        ? address
        : undefined
    } catch {
      // An address that cannot be decoded names no page.
      return undefined
    }
  }
}
