import type { Context } from '@/lib/access/context'
import { lockAllDocuments } from '@/lib/content/document-state'
import type { Queryable } from '@/lib/db/sql'
import { requirePlanner } from './may-plan'

/** Locks documents that deliverables are about to name, if the actor may plan them all. Gives each one's collection id. */
export async function linkDocuments(tx: Queryable, ctx: Context, ids: string[]): Promise<Map<string, string>> {
  const documents = await lockAllDocuments(tx, ctx, ids)
  for (const { collection } of documents) requirePlanner(ctx, collection.path)
  return new Map(documents.map(({ id, collection }) => [id, collection.id]))
}
