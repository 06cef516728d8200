import { LRUCache } from 'lru-cache'
import { lengthOf } from '@/lib/content/documents/content'
import { contentColumns } from '@/lib/content/documents/document-view'
import type { Queryable } from '@/lib/platform/db/sql'
import { runTaskIfLong } from '@/lib/platform/threads/pool'
import { commentedImagesTask, type Text } from './commented-images'

/** Caches `commentedImages` by version id, since a version's text never changes. */
const commented = new LRUCache<string, Set<string>>({ max: 10_000 })

/** Whether a version shows readers an image that it uses, and does not merely mention it in a comment. */
export async function showsImage(db: Queryable, versionId: string, imageId: string): Promise<boolean> {
  let ids = commented.get(versionId)
  if (!ids) {
    const [text] = await db.$queryRaw<(Text & { workspaceId: string })[]>`
      SELECT ${contentColumns('v')}, (SELECT workspace_id FROM documents WHERE id = v.document_id) AS "workspaceId"
      FROM versions v WHERE v.id = ${versionId}::uuid`
    if (!text) return false
    commented.set(versionId, (ids = await runTaskIfLong(commentedImagesTask, text.workspaceId, text, lengthOf(text))))
  }
  return !ids.has(imageId.toLowerCase())
}
