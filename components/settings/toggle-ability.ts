import { abilityFor, hasAbility, type Verb } from '@/lib/identity/access/abilities'

/**
 * The abilities after one cell is ticked or cleared. `publish` is worth nothing without `changeStatus`, so the first
 * brings the second and goes with it. `collection` is a path, or `*`.
 */
export function toggleVerb(abilities: readonly string[], collection: string, verb: Verb, on: boolean): string[] {
  const verbs: Verb[] = verb === (on ? 'publish' : 'changeStatus') ? ['changeStatus', 'publish'] : [verb]
  const changed = verbs.map((each) => abilityFor(collection, each))
  return on
    ? [...abilities, ...changed.filter((ability) => !hasAbility(abilities, ability))]
    : abilities.filter((ability) => !changed.includes(ability))
}
