import { abilityFor, hasAbility } from '@/lib/identity/access/abilities'
import type { Context } from '@/lib/identity/access/context'
import { forbidIf, requireAbility } from '@/lib/identity/access/permissions'

type Holder = Pick<Context, 'abilities'>

/** What it takes to see every audit row, and so all that a webhook can carry out of the workspace. */
const SEES_EVERYTHING = [
  'audit.read',
  abilityFor('*', 'read'),
  abilityFor('*', 'changeStatus'),
  abilityFor('*', 'publish'),
]

/** Why a manager may not choose where events go, nor read them. Any manager may see a webhook, turn it off and delete it. */
export function whyNotRouteEvents({ abilities }: Holder): string | null {
  const missing = SEES_EVERYTHING.filter((ability) => !hasAbility(abilities, ability))
  if (missing.length === 0) return null
  return `A webhook tells of every collection and its pending slots, so this also needs ${missing.join(', ')}.`
}

export function requireMayRouteEvents(ctx: Holder): void {
  requireAbility(ctx, 'workspace.manage')
  forbidIf(whyNotRouteEvents(ctx))
}
