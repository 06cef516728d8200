import { isUuid } from '@/lib/platform/schemas'

export const IMAGE_ROOT = '/site/_images'

const ADDRESS = new RegExp(String.raw`(https?://[^/\s"]{1,255})?${IMAGE_ROOT}/([0-9a-f-]{36})`, 'g')

/** An image's address. It names no host or workspace, so that a text stays right when either changes. */
export function imageAddress(id: string, type: string): string {
  return `${IMAGE_ROOT}/${id}.${type.replace('image/', '')}`
}

/** The ids of the stored images that a text mentions, in any syntax. Addresses on other hosts are ignored. */
export function imageIdsIn(text: string, origin: string): string[] {
  if (!text.includes(IMAGE_ROOT)) return []
  const ids = Array.from(text.matchAll(ADDRESS), ([, host = origin, id = '']) => (host === origin ? id : ''))
  return [...new Set(ids)].filter(isUuid)
}

/** Points the stored images that a text mentions at another folder. */
export function moveImageAddresses(text: string, origin: string, folder: string): string {
  return text.replace(ADDRESS, (address, host: string = origin, id: string) =>
    host === origin ? `${folder}/${id}` : address,
  )
}
