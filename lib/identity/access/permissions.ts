import { Refusal } from '@/lib/platform/refusal'
import { abilityFor, hasAbility, type Verb, type WorkspaceAbility } from './abilities'
import type { Principal } from './actor'
import type { Collection, Context } from './context'

type Holder = Pick<Context, 'abilities'>

const DOING: Record<Verb, string> = {
  read: 'read documents',
  create: 'create documents',
  update: 'edit documents',
  delete: 'delete documents',
  changeStatus: 'change statuses',
  publish: 'publish, approve or schedule',
}

/** Whether the actor may do something in a collection. `publish` also needs `changeStatus` there. */
export function may({ abilities }: Holder, verb: Verb, collection: Pick<Collection, 'path'>): boolean {
  const needed: Verb[] = verb === 'publish' ? ['changeStatus', 'publish'] : [verb]
  return needed.every((each) => hasAbility(abilities, abilityFor(collection.path, each)))
}

export function requireMay(ctx: Holder, verb: Verb, collection: Pick<Collection, 'path' | 'name'>): void {
  forbidIf(whyMayNot(ctx, verb, collection))
}

export function whyMayNot(ctx: Holder, verb: Verb, collection: Pick<Collection, 'path' | 'name'>): string | null {
  if (may(ctx, verb, collection)) return null
  return `You may not ${DOING[verb]} in ${collection.name}. Ask an admin for access.`
}

/** The collections to filter a query by. `publish` gives those whose pending slots the actor may see. */
export function collectionIdsWhereMay(ctx: Context, verb: Verb): string[] {
  return ctx.collections.filter((collection) => may(ctx, verb, collection)).map(({ id }) => id)
}

export function requireAbility({ abilities }: Holder, ability: WorkspaceAbility): void {
  if (hasAbility(abilities, ability)) return
  const doing = ability === 'audit.read' ? 'read the audit log' : 'manage this workspace'
  throw new Refusal('FORBIDDEN', `You may not ${doing}. Ask an admin for access.`)
}

/** Nobody can grant more than they hold. */
export function requireMayGrant({ abilities }: Holder, granted: readonly string[]): void {
  const missing = granted.find((ability) => !hasAbility(abilities, ability))
  if (missing) throw new Refusal('FORBIDDEN', `You cannot grant ${missing}, because you do not hold it yourself.`)
}

export function requireSiteAdmin({ isSiteAdmin, confinedTo }: Omit<Principal, 'actor'>): void {
  if (!isSiteAdmin || confinedTo) throw new Refusal('FORBIDDEN', 'Only a site administrator may do this.')
}

export function hasAllAbilities({ abilities }: Holder, wanted: readonly string[]): boolean {
  return wanted.every((ability) => hasAbility(abilities, ability))
}

export function mayReadAudit({ abilities }: Holder): boolean {
  return hasAbility(abilities, 'audit.read')
}

export function mayManage({ abilities }: Holder): boolean {
  return hasAbility(abilities, 'workspace.manage')
}

/** Whether the actor may publish in any collection. An ability for `*` counts even if there is no collection yet. */
export function mayPublishAnywhere(holder: Pick<Context, 'abilities' | 'collections'>): boolean {
  return [{ path: '*' }, ...holder.collections].some((collection) => may(holder, 'publish', collection))
}

/** A pause holds the schedules of every collection, so a right in only some of them is not enough. */
export function whyMayNotPause(holder: Pick<Context, 'abilities' | 'collections'>): string | null {
  const publishesAll = mayPublishAnywhere(holder) && holder.collections.every((each) => may(holder, 'publish', each))
  if (publishesAll || mayManage(holder)) return null
  return 'Only an admin, or someone who may publish in every collection, can pause or resume publishing.'
}

export function requireMayPause(ctx: Context): void {
  forbidIf(whyMayNotPause(ctx))
}

export function mayManageTrusts(holder: Pick<Context, 'abilities' | 'collections'>): boolean {
  return mayManage(holder) || mayPublishAnywhere(holder)
}

/** Refuses with the reason that one of the `why…` functions gave, if it gave any. */
export function forbidIf(reason: string | null): void {
  if (reason) throw new Refusal('FORBIDDEN', reason)
}
