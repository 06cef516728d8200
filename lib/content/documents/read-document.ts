import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { idSchema, isUuid } from '@/lib/platform/schemas'
import { noSuchDocument } from './document-state'
import { readDocuments, type DocumentView } from './document-view'

export const documentIdSchema = z.strictObject({ documentId: idSchema })

export type DocumentId = z.output<typeof documentIdSchema>

export async function readDocument(db: Queryable, ctx: Context, id: string): Promise<DocumentView> {
  await requireReadable(db, ctx, id)
  const [document] = await readDocuments(db, ctx, [id])
  if (!document) throw noSuchDocument()
  return document
}

export async function requireReadable(db: Queryable, ctx: Context, id: string): Promise<void> {
  const where = { id, collectionId: { in: collectionIdsWhereMay(ctx, 'read') } }
  if (!isUuid(id) || (await db.document.count({ where })) === 0) throw noSuchDocument()
}
