import { LRUCache } from 'lru-cache'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { fragment, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import type { Omission } from './omissions'
import { findOmissions } from './render-body'

/** Versions held at once, each of up to a megabyte. */
const BODIES_BATCH = 32

/**
 * Whether a body has anything that could be removed: a tag, a comment, a definition or an address with another scheme.
 * Most have none. The pattern is slow, so it is tried only on a body with a link that is not plainly https.
 */
const mayHaveOmissions = fragment(
  (l) => sql`(strpos(${l}.body, '<') > 0 OR strpos(${l}.body, ']:') > 0
    OR (strpos(replace(${l}.body, '](https:', ''), '](') > 0
      AND ${l}.body ~* ${String.raw`\]\(\s*(?!https?:)[a-z][a-z0-9+.-]*[:&]`}))`,
)

/** Caches omissions by version id. It has room for the largest set, whose preview is read a page at a time. */
const known = new LRUCache<string, Omission[]>({
  maxSize: 32 * 1024 * 1024,
  sizeCalculation: (omissions) => omissions.reduce((sum, { message }) => sum + 50 + message.length, 100),
})

/** Reads the omissions of some versions. The caller must have checked that the actor may see them. */
export async function readOmissions(
  db: Queryable,
  workspaceId: string,
  versionIds: string[],
): Promise<(versionId: string) => Omission[]> {
  const found = new Map(versionIds.map((id) => [id, known.get(id)]))
  const unknown = [...found.keys()].filter((id) => !found.get(id))
  for (const ids of batches(unknown, PAGES_PER_STATEMENT)) {
    const doubtful = await db.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT version_id AS id FROM (
        SELECT version_id, body || '' AS body FROM version_locales WHERE version_id = ANY(${uuids(ids)}) OFFSET 0
      ) decompressed_once WHERE ${mayHaveOmissions('decompressed_once')}`
    for (const batch of batches(doubtful, BODIES_BATCH)) {
      const rows = await db.$queryRaw<{ id: string; locale: string; body: string }[]>`
        SELECT version_id AS id, locale, body FROM version_locales
        WHERE version_id = ANY(${uuids(batch.map(({ id }) => id))}) ORDER BY locale`
      const each = await findOmissions(workspaceId, rows)
      for (const [index, { id }] of rows.entries()) found.set(id, [...(found.get(id) ?? []), ...(each[index] ?? [])])
    }
    for (const id of ids) known.set(id, found.get(id) ?? [])
  }
  return (versionId) => found.get(versionId) ?? []
}
