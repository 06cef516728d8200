import type { Content } from '@/lib/content/documents/content'
import { isStorable } from '@/lib/platform/schemas'
import { task } from '@/lib/platform/threads/task'
import { publicRoot, storedAddress } from './site-roots'
import { writtenLinks } from './written-links'

/** Stands for the site's own host, whatever that is later. */
const HERE = 'here.invalid'

/** Longer than any page's address, and short enough for an index. */
const MAX_ADDRESS_BYTES = 2400

interface LinkedSite {
  slug: string
  collections: { id: string; path: string }[]
}

export interface LinkingVersion extends Pick<Content, 'path' | 'locales'> {
  id: string
  collectionId: string
}

/** Finds the addresses in each version that may be those of other pages of its site. */
export const linksTask = task({
  name: 'links',
  lane: 'save',
  isNeverRefused: true,
  // A save holds its locks meanwhile, and a thread takes longer to start than a long article takes to read.
  shortCharacters: 64 * 1024,
  run: ({ site, versions }: { site: LinkedSite; versions: LinkingVersion[] }) =>
    versions.flatMap((version) => {
      const resolve = resolverOn(site, version)
      const addresses = new Set(Object.values(version.locales).flatMap(({ body }) => writtenLinks(body, resolve)))
      return Array.from(addresses, (address) => ({ id: version.id, address }))
    }),
})

/** Gives the stored form of an address on a version's page, if that could be another page's. */
function resolverOn(
  { slug, collections }: LinkedSite,
  { collectionId, path }: LinkingVersion,
): (written: string) => string | undefined {
  const root = publicRoot(slug)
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
