import { isDeepStrictEqual } from 'node:util'
import {
  findDocument,
  lockDocument,
  type DocumentState,
  type ReviewedVersion,
} from '@/lib/content/documents/document-state'
import type { Status } from '@/lib/content/documents/status'
import { actorView } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { callHook } from '@/lib/platform/config/call-hook'
import type { StatusChangeEvent } from '@/lib/platform/config/config'
import type { Queryable } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import { Refusal } from '@/lib/platform/refusal'

export type StatusChange = Omit<StatusChangeEvent, 'workspace' | 'actor'>

function toEvents({ workspace, actor }: Context, changes: StatusChange[]): StatusChangeEvent[] {
  return changes.map((change) => ({ workspace: workspace.slug, ...change, actor: actorView(actor) }))
}

/** Asks the operator's hook about each change. Returns its objections, by version id. */
export async function runBeforeHooks(
  ctx: Context,
  changes: StatusChange[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const objections = new Map<string, string>()
  for (const outcome of await callHook(ctx.config, 'beforeStatusChange', toEvents(ctx, changes), signal)) {
    if (!outcome.ok) objections.set(outcome.event.versionId, `The beforeStatusChange hook stopped it: ${outcome.error}`)
  }
  return objections
}

/** Tells the operator's hook of changes that have committed, so its failure can only be logged. */
export async function runAfterHooks(ctx: Context, changes: StatusChange[]): Promise<void> {
  if (!ctx.config.hooks.afterStatusChange) return
  for (const outcome of await callHook(ctx.config, 'afterStatusChange', toEvents(ctx, changes))) {
    if (!outcome.ok) log.error({ event: outcome.event, reason: outcome.error }, 'afterStatusChange hook failed')
  }
}

interface HookedChange<Result> {
  /** Refuses the change, or says which versions' statuses it changes. It has no effect, since it may be asked twice. */
  check: (document: DocumentState) => StatusChange[]
  apply: (tx: Queryable, document: DocumentState) => Promise<Result>
}

/** Changes statuses by hand: the before hook, then one transaction, then the after hook. No hook runs under a lock. */
export async function changeWithHooks<Result>(
  ctx: Context,
  documentId: string,
  { check, apply }: HookedChange<Result>,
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

/** What the hooks are told when a document's current version gets a status. */
export function currentVersionChange({ id, collection, current }: ReviewedVersion, to: Status): StatusChange[] {
  if (current.status === to) return []
  const { path, status: from } = current
  return [{ collection: collection.path, documentId: id, versionId: current.id, path, from, to }]
}

/** What the hooks are told when a document's live version, if it has one, is unpublished into a status. */
export function liveVersionChange({ id, collection, live }: DocumentState, to: Status): StatusChange[] {
  return live ? [{ collection: collection.path, documentId: id, ...live, from: 'published', to }] : []
}
