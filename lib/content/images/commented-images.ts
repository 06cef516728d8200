import type { Content } from '@/lib/content/documents/content'
import { withoutComments } from '@/lib/content/markdown/without-comments'
import { task } from '@/lib/platform/threads/task'
import { IMAGE_ROOT } from './image-address'

export type Text = Pick<Content, 'leadImage' | 'locales'>

const IMAGE_ID = new RegExp(`(?<=${IMAGE_ROOT}/)[0-9a-f-]{36}`, 'g')

/** The images that a text mentions only in its comments. Like the comments, they are never shown to readers. */
export function commentedImages({ leadImage, locales }: Text): Set<string> {
  const shown = Object.values(locales).map((text) => ({ ...text, body: withoutComments(text.body) }))
  const ids = new Set(JSON.stringify(locales).match(IMAGE_ID))
  for (const id of JSON.stringify([leadImage, shown]).match(IMAGE_ID) ?? []) ids.delete(id)
  return ids
}

export const commentedImagesTask = task({ name: 'commentedImages', lane: 'render', run: commentedImages })
