import type { Context } from '@/lib/identity/access/context'
import { builtSiteOf } from '@/lib/platform/config/config'
import { Refusal } from '@/lib/platform/refusal'

export function whySchedulingOff(ctx: Context): string | null {
  if (ctx.config.scheduledPublication.enabled) return null
  const remedy = builtSiteOf(ctx)
    ? 'This site is not built until its operator turns that on.'
    : 'Publish now, or ask its operator.'
  return `Scheduling is turned off on this server. ${remedy}`
}

export function requireSchedulingOn(ctx: Context): void {
  const reason = whySchedulingOff(ctx)
  if (reason) throw new Refusal('INVALID_TRANSITION', reason)
}
