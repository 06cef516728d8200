import { isDeepStrictEqual } from 'node:util'
import { toContent, type Content } from '@/lib/content/documents/content'
import type { DocumentState } from '@/lib/content/documents/document-state'
import { writeVersions, type NewVersion } from '@/lib/content/documents/write-versions'
import type { Context } from '@/lib/identity/access/context'
import { uuids, type Queryable } from '@/lib/platform/db/sql'
import { suspendSchedules } from '@/lib/publishing/schedules/stop-schedules'

type Addition = Omit<NewVersion, 'documentId' | 'collectionId' | 'number'>

export function addVersion(tx: Queryable, ctx: Context, document: DocumentState, version: Addition): Promise<void> {
  return addVersions(tx, ctx, [{ document, version }])
}

/** Gives locked documents a new version each, and suspends their publications, so that no edit goes out unreviewed. */
export async function addVersions(
  tx: Queryable,
  ctx: Context,
  additions: { document: DocumentState; version: Addition }[],
): Promise<void> {
  const numbers = await tx.$queryRaw<{ id: string; number: number }[]>`
    SELECT id, (SELECT max(number) FROM versions WHERE document_id = wanted.id) AS number
    FROM unnest(${uuids(additions.map(({ document }) => document.id))}) wanted(id)`
  const last = new Map(numbers.map(({ id, number }) => [id, number]))
  const versions = additions.map(({ document: { id, collection }, version }) => ({
    ...version,
    documentId: id,
    collectionId: collection.id,
    number: (last.get(id) ?? 0) + 1,
  }))
  await writeVersions(tx, ctx, 'document.updated', versions)

  for (const cause of ['edited', 'corrected'] as const) {
    const concerned = versions.filter(({ correctsId }) => cause === (correctsId ? 'corrected' : 'edited'))
    const ids = concerned.map(({ documentId }) => documentId)
    if (ids.length > 0) await suspendSchedules(tx, ctx, ids, cause)
  }
}

export function isSameContent(a: Content, b: Content): boolean {
  return isDeepStrictEqual(toContent(a), toContent(b))
}
