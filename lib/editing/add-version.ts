import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@/lib/access/context'
import { toContent, type Content } from '@/lib/content/content'
import type { DocumentState } from '@/lib/content/document-state'
import { writeVersions, type NewVersion } from '@/lib/content/write-versions'
import type { Queryable } from '@/lib/db/sql'
import { suspendSchedules } from '@/lib/scheduling/disarm'

/** The one way to give a locked document a new version, so that no edit can ride along with a schedule. */
export async function addVersion(
  tx: Queryable,
  ctx: Context,
  { id, collection }: DocumentState,
  version: Omit<NewVersion, 'documentId' | 'collectionId' | 'number'>,
): Promise<void> {
  const { _max: last } = await tx.version.aggregate({ where: { documentId: id }, _max: { number: true } })
  const place = { documentId: id, collectionId: collection.id, number: (last.number ?? 0) + 1 }
  await writeVersions(tx, ctx, 'document.updated', [{ ...version, ...place }])
  await suspendSchedules(tx, ctx, [id], version.correctsId ? 'corrected' : 'edited')
}

export function isSameContent(a: Content, b: Content): boolean {
  return isDeepStrictEqual(toContent(a), toContent(b))
}
