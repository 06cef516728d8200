import { ALL_ABILITIES, commonAbilities } from '@/lib/identity/access/abilities'
import type { Actor } from '@/lib/identity/access/actor'
import { hasAllAbilities } from '@/lib/identity/access/permissions'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'

export const PERSON_FIELDS = {
  id: true,
  name: true,
  email: true,
  isSiteAdmin: true,
  memberships: { select: { workspaceId: true, role: { select: { id: true, name: true, abilities: true } } } },
} as const

/** An account, with all that it holds anywhere. */
export type Person = Prisma.UserGetPayload<{ select: typeof PERSON_FIELDS }>

export type Role = Person['memberships'][number]['role']

/** What an actor may do to other people, as read at this moment. */
export interface Authority {
  userId: string | null
  /** Whether the actor is a site administrator, in person or by a site-wide token. */
  siteWide: boolean
  /** The actor's abilities in the workspace that this authority was read for. */
  abilities: readonly string[]
}

const NONE: Authority = { userId: null, siteWide: false, abilities: [] }

export function roleIn(person: Person, workspaceId: string | null): Role | undefined {
  return person.memberships.find((membership) => membership.workspaceId === workspaceId)?.role
}

export function authorityOf(
  person: Person | null,
  token: { workspaceId: string | null; abilities: string[] } | null,
  workspaceId: string | null,
): Authority {
  if (!person) return NONE
  const held = person.isSiteAdmin ? ALL_ABILITIES : (roleIn(person, workspaceId)?.abilities ?? [])
  if (!token?.workspaceId) return { userId: person.id, siteWide: person.isSiteAdmin, abilities: held }
  const abilities = token.workspaceId === workspaceId ? commonAbilities(held, token.abilities) : []
  return { userId: person.id, siteWide: false, abilities }
}

export async function readAuthority(db: Queryable, actor: Actor, workspaceId: string | null): Promise<Authority> {
  if (!actor.userId) return NONE
  const person = await db.user.findUnique({ where: { id: actor.userId }, select: PERSON_FIELDS })
  if (actor.type === 'user') return authorityOf(person, null, workspaceId)
  const token = await db.apiToken.findUnique({ where: { id: actor.id } })
  return token ? authorityOf(person, token, workspaceId) : NONE
}

/** Whether a role has every ability. `workspace.manage` alone is not enough, since it could never grant the others. */
export function isAdminRole(role: Pick<Role, 'abilities'>): boolean {
  return hasAllAbilities(role, ALL_ABILITIES)
}

export function mayInvite(by: Authority, role: Pick<Role, 'abilities'>): boolean {
  return hasAllAbilities(by, ['workspace.manage', ...role.abilities])
}

/** Why the actor may neither change a member's role nor remove them, or null if they may. */
export function whyNotChangeMember(by: Authority, person: Person, workspaceId: string | null): string | null {
  if (by.siteWide) return null
  if (person.isSiteAdmin) return 'Only a site administrator can do this to a site administrator.'
  const role = roleIn(person, workspaceId)
  return role && mayInvite(by, role) ? null : 'They hold abilities that you do not.'
}

/** A reset link hands over the whole account, so its maker must already hold all that the account does, anywhere. */
export function whyNotResetPassword(by: Authority, person: Person, workspaceId: string | null): string | null {
  // A reset link for oneself would let a stolen session or token set the password.
  if (by.userId === person.id) return 'Change your own password under Account, which asks for the current one.'
  if (by.siteWide) return null
  const elsewhere = person.memberships.some((membership) => membership.workspaceId !== workspaceId)
  return (
    whyNotChangeMember(by, person, workspaceId) ??
    (elsewhere ? 'They belong to another workspace too, so ask a site administrator.' : null)
  )
}
