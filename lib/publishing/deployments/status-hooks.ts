import { actorView } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { callHook } from '@/lib/platform/config/call-hook'
import type { StatusChangeEvent } from '@/lib/platform/config/config'
import { log } from '@/lib/platform/log'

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
