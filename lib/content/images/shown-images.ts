import { LRUCache } from 'lru-cache'
import type { Content } from '@/lib/content/documents/content'
import { contentColumns } from '@/lib/content/documents/document-view'
import { withoutComments } from '@/lib/content/markdown/without-comments'
import type { Queryable } from '@/lib/platform/db/sql'
import { IMAGE_ROOT } from './image-address'

type Text = Pick<Content, 'leadImage' | 'locales'>

const IMAGE_ID = new RegExp(`(?<=${IMAGE_ROOT}/)[0-9a-f-]{36}`, 'g')

/** Caches `commentedImages` by version id, since a version's text never changes. */
const commented = new LRUCache<string, Set<string>>({ max: 10_000 })

/** The images that a text mentions only in its comments. Like the comments, they are never shown to readers. */
export function commentedImages({ leadImage, locales }: Text): Set<string> {
  const shown = Object.values(locales).map((text) => ({ ...text, body: withoutComments(text.body) }))
  const ids = new Set(JSON.stringify(locales).match(IMAGE_ID))
  for (const id of JSON.stringify([leadImage, shown]).match(IMAGE_ID) ?? []) ids.delete(id)
  return ids
}

/** Whether a version shows readers an image that it uses, and does not merely mention it in a comment. */
export async function showsImage(db: Queryable, versionId: string, imageId: string): Promise<boolean> {
  let ids = commented.get(versionId)
  if (!ids) {
    const [text] = await db.$queryRaw<
      Text[]
    >`SELECT ${contentColumns('v')} FROM versions v WHERE v.id = ${versionId}::uuid`
    if (!text) return false
    commented.set(versionId, (ids = commentedImages(text)))
  }
  return !ids.has(imageId.toLowerCase())
}
