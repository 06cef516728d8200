import { abilityFor, ALL_ABILITIES, VERBS, type Verb } from '@/lib/identity/access/abilities'

const everywhere = (...verbs: Verb[]): string[] => verbs.map((verb) => abilityFor('*', verb))

/** The roles that a new workspace starts with. */
export const DEFAULT_ROLES = {
  Admin: [...ALL_ABILITIES],
  Editor: [...everywhere(...VERBS), 'audit.read'],
  Writer: everywhere('read', 'create', 'update', 'changeStatus'),
  Viewer: everywhere('read'),
} satisfies Record<string, string[]>
