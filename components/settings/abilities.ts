import { abilityFor, hasAbility, type Verb, type WorkspaceAbility } from '@/lib/identity/access/abilities'

export const VERB_NAMES: Record<Verb, string> = {
  read: 'Read',
  create: 'Create',
  update: 'Edit',
  delete: 'Delete',
  changeStatus: 'Change status',
  publish: 'Publish',
}

export const WORKSPACE_ABILITY_NAMES: Record<WorkspaceAbility, { name: string; covers: string }> = {
  'workspace.manage': { name: 'Manage the workspace', covers: 'Settings, collections, members, roles and all tokens.' },
  'audit.read': { name: 'Read the audit log', covers: 'For the collections that they may read.' },
}

/**
 * The abilities after one cell is ticked or cleared. `publish` needs `changeStatus`, so ticking `publish` ticks both
 * and clearing `changeStatus` clears both. `collection` is a path, or `*`.
 */
export function toggleVerb(abilities: readonly string[], collection: string, verb: Verb, on: boolean): string[] {
  const verbs: Verb[] = verb === (on ? 'publish' : 'changeStatus') ? ['changeStatus', 'publish'] : [verb]
  const changed = verbs.map((each) => abilityFor(collection, each))
  return on
    ? [...abilities, ...changed.filter((ability) => !hasAbility(abilities, ability))]
    : abilities.filter((ability) => !changed.includes(ability))
}
