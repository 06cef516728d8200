import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { uuids } from '@/lib/platform/db/sql'
import { namedSchema } from '@/lib/platform/schemas'

export interface SetView {
  id: string
  name: string
}

/** The sets that hold a document which the actor may read, by name. A set's name alone can reveal what is planned. */
export const listSets = operation({
  output: z.array(namedSchema),
  http: { method: 'GET', path: '/sets', summary: 'List the sets that hold a readable document' },
  desk: 'query',
  run(ctx): Promise<SetView[]> {
    return ctx.db.client.$queryRaw`
      SELECT sets.id, sets.name FROM document_sets sets, LATERAL (
        SELECT FROM documents
        WHERE set_id = sets.id AND collection_id = ANY(${uuids(collectionIdsWhereMay(ctx, 'read'))}) LIMIT 1
      ) readable
      WHERE sets.workspace_id = ${ctx.workspace.id}::uuid
      ORDER BY lower(sets.name), sets.name`
  },
})
