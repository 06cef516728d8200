import { findDocument } from '@/lib/content/documents/document-state'
import { documentViewSchema, readDocumentAt, type DocumentView } from '@/lib/content/documents/document-view'
import { documentIdSchema, readDocument, requireReadable } from '@/lib/content/documents/read-document'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import type { Queryable } from '@/lib/platform/db/sql'
import { findStop, stopFields, type StopName } from './find-stop'

export const getDocument = operation({
  input: documentIdSchema.extend(stopFields),
  output: documentViewSchema,
  http: {
    method: 'GET',
    path: '/documents/{documentId}',
    summary: 'Get a document with its text',
    description: 'With release or schedule, the answer describes that version in place of the current one.',
  },
  desk: 'query',
  run: (ctx, { documentId, ...stop }): Promise<DocumentView> =>
    readDocumentAtStop(ctx.db.client, ctx, documentId, stop),
})

export async function readDocumentAtStop(
  db: Queryable,
  ctx: Context,
  id: string,
  name: StopName,
): Promise<DocumentView> {
  if (!name.release && !name.schedule) return readDocument(db, ctx, id)
  await requireReadable(db, ctx, id)
  const stop = await findStop(db, ctx, await findDocument(db, ctx, id), name)
  return readDocumentAt(db, ctx, id, stop.versionId)
}
