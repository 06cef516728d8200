import type { Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import { Refusal } from '@/lib/platform/refusal'

type Planner = Pick<Context, 'abilities' | 'collections'>

/** Whoever may write may plan: in the deliverable's collection, or in any collection if it has none. */
export function mayPlan(planner: Planner, collection: string | null = null): boolean {
  const candidates = collection === null ? planner.collections : [{ path: collection }]
  return candidates.some((each) => may(planner, 'create', each) || may(planner, 'update', each))
}

export function requirePlanner(planner: Planner, collection: string | null = null): void {
  if (mayPlan(planner, collection)) return
  const where = collection === null ? '' : ` in ${collection}`
  throw new Refusal('FORBIDDEN', `Only someone who may write documents${where} can plan this. Ask an admin for access.`)
}
