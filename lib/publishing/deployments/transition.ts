import { isDeepStrictEqual } from 'node:util'
import { findDocument, lockDocument, type DocumentState } from '@/lib/content/documents/document-state'
import type { Status } from '@/lib/content/documents/status'
import type { Context } from '@/lib/identity/access/context'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { runAfterHooks, runBeforeHooks, type StatusChange } from './status-hooks'

interface Transition<Result> {
  /** Refuses the change, or says which versions it moves. It has no effect, since it may be asked twice. */
  check: (document: DocumentState) => StatusChange[]
  apply: (tx: Queryable, document: DocumentState) => Promise<Result>
}

/** Changes statuses by hand: the before hook, then one transaction, then the after hook. No hook runs under a lock. */
export async function transition<Result>(
  ctx: Context,
  documentId: string,
  { check, apply }: Transition<Result>,
): Promise<Result> {
  const passed = ctx.config.hooks.beforeStatusChange
    ? await requireNoObjection(ctx, check(await findDocument(ctx.db.client, ctx, documentId)))
    : undefined

  const { changes, result } = await ctx.db.transaction(async (tx) => {
    const document = await lockDocument(tx, ctx, documentId)
    const changes = check(document)
    if (passed && !isDeepStrictEqual(changes, passed)) {
      throw new Refusal('CONFLICT', 'This document changed or went live meanwhile. Look at it again first.')
    }
    return { changes, result: await apply(tx, document) }
  })

  await runAfterHooks(ctx, changes)
  return result
}

async function requireNoObjection(ctx: Context, changes: StatusChange[]): Promise<StatusChange[]> {
  const [objection] = (await runBeforeHooks(ctx, changes)).values()
  if (objection) throw new Refusal('INVALID_TRANSITION', objection)
  return changes
}

export function moveCurrent({ id, collection, current }: DocumentState, to: Status): StatusChange[] {
  if (current.status === to) return []
  const { path, status: from } = current
  return [{ collection: collection.path, documentId: id, versionId: current.id, path, from, to }]
}

export function moveLive({ id, collection, live }: DocumentState, to: Status): StatusChange[] {
  return live ? [{ collection: collection.path, documentId: id, ...live, from: 'published', to }] : []
}
