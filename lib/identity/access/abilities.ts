import { z } from 'zod'

export const VERBS = ['read', 'create', 'update', 'delete', 'changeStatus', 'publish'] as const

export type Verb = (typeof VERBS)[number]

export const WORKSPACE_ABILITIES = ['workspace.manage', 'audit.read'] as const

export type WorkspaceAbility = (typeof WORKSPACE_ABILITIES)[number]

const COLLECTION_ABILITY = new RegExp(`^collections\\.(\\*|[a-z0-9][a-z0-9_-]{0,63})\\.(${VERBS.join('|')})$`)

export const abilitySchema = z
  .string()
  .refine(
    (ability) => COLLECTION_ABILITY.test(ability) || WORKSPACE_ABILITIES.some((each) => each === ability),
    `Use ${WORKSPACE_ABILITIES.join(', ')}, or collections.<path or *>.<${VERBS.join(' | ')}>.`,
  )

/** `collection` is a collection's path, or `*` for every collection. */
export function abilityFor(collection: string, verb: Verb): string {
  return `collections.${collection}.${verb}`
}

export const ALL_ABILITIES: readonly string[] = [...VERBS.map((verb) => abilityFor('*', verb)), ...WORKSPACE_ABILITIES]

export function hasAbility(abilities: readonly string[], ability: string): boolean {
  return abilities.includes(ability) || abilities.includes(ability.replace(COLLECTION_ABILITY, 'collections.*.$2'))
}

/** The abilities that both lists grant, taking `*` into account. */
export function commonAbilities(a: readonly string[], b: readonly string[]): string[] {
  return [
    ...new Set([...a.filter((ability) => hasAbility(b, ability)), ...b.filter((ability) => hasAbility(a, ability))]),
  ]
}
