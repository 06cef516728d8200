import { lockAllDocuments } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { findCollection } from '@/lib/identity/access/find-collection'
import type { Queryable } from '@/lib/platform/db/sql'
import { requirePlanner } from './may-plan'

/** Locks documents that deliverables are about to name, if the actor may plan them all. Gives each one's collection id. */
export async function linkDocuments(tx: Queryable, ctx: Context, ids: string[]): Promise<Map<string, string>> {
  const documents = await lockAllDocuments(tx, ctx, ids)
  for (const { collection } of documents) requirePlanner(ctx, collection.path)
  return new Map(documents.map(({ id, collection }) => [id, collection.id]))
}

/** The id of the collection that a deliverable with no document is about to name, if the actor may plan there. */
export function linkCollection(ctx: Context, path: string | null | undefined): string | null | undefined {
  if (!path) return path === null ? null : undefined
  const { id } = findCollection(ctx, path)
  requirePlanner(ctx, path)
  return id
}
