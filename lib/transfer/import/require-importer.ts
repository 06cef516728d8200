import type { Collection, Context } from '@/lib/identity/access/context'
import { Refusal } from '@/lib/platform/refusal'
import { mayImport, mayImportAnywhere } from './may-import'

export function requireImporter(ctx: Context, collection?: Collection): void {
  if (collection ? mayImport(ctx, collection) : mayImportAnywhere(ctx)) return
  const where = collection ? ` in ${collection.name}` : ''
  throw new Refusal('FORBIDDEN', `Only someone who may write or publish${where} can import. Ask an admin for access.`)
}
