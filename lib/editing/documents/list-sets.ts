import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { uuids } from '@/lib/platform/db/sql'

export interface SetView {
  id: string
  name: string
}

/** The sets that hold a document which the actor may read, by name. A set's name alone can give a launch away. */
export function listSets(ctx: Context): Promise<SetView[]> {
  return ctx.db.client.$queryRaw`
    SELECT sets.id, sets.name FROM document_sets sets, LATERAL (
      SELECT FROM documents
      WHERE set_id = sets.id AND collection_id = ANY(${uuids(collectionIdsWhereMay(ctx, 'read'))}) LIMIT 1
    ) readable
    WHERE sets.workspace_id = ${ctx.workspace.id}::uuid
    ORDER BY lower(sets.name), sets.name`
}
