import { ALL_ABILITIES } from '@/lib/identity/access/abilities'
import type { Context } from '@/lib/identity/access/context'
import { hasAllAbilities } from '@/lib/identity/access/permissions'
import { Refusal } from '@/lib/platform/refusal'

type Holder = Pick<Context, 'abilities'>

/** Adding or removing the samples takes nearly every ability, in collections that may not exist yet. */
export function mayHandleSamples(holder: Holder): boolean {
  return hasAllAbilities(holder, ALL_ABILITIES)
}

export function requireMayHandleSamples(ctx: Holder): void {
  if (mayHandleSamples(ctx)) return
  throw new Refusal('FORBIDDEN', 'Only an admin who holds every ability may add or remove the sample content.')
}
