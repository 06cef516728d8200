import { VERB_NAMES, WORKSPACE_ABILITY_NAMES } from '@/components/settings/abilities'
import { ALL_ABILITIES, hasAbility, VERBS, WORKSPACE_ABILITIES, type Verb } from '@/lib/identity/access/abilities'
import type { Collection } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import { capitalized } from '@/lib/platform/words'

/** Where abilities allow a verb: `all`, or the paths of the collections that they name. */
export function reachOf(abilities: readonly string[], verb: Verb): 'all' | string[] {
  const paths = abilities.flatMap((ability) => /^collections\.([^.]+)\./.exec(ability)?.[1] ?? [])
  const reached = [...new Set(paths)].filter((path) => may({ abilities }, verb, { path })).sort()
  return reached.includes('*') ? 'all' : reached
}

const LIST = new Intl.ListFormat('en-GB')

/** `Read in all collections. Create and edit in News.` */
export function describeRole(abilities: readonly string[], collections: Pick<Collection, 'path' | 'name'>[]): string {
  if (ALL_ABILITIES.every((ability) => hasAbility(abilities, ability)))
    return 'Everything, including members and settings.'
  const nameOf = (path: string): string => collections.find((each) => each.path === path)?.name ?? path
  const verbsByPlace = new Map<string, string[]>()
  for (const verb of VERBS) {
    const reach = reachOf(abilities, verb)
    const place = reach === 'all' ? 'all collections' : LIST.format(reach.map(nameOf))
    if (place) verbsByPlace.set(place, [...(verbsByPlace.get(place) ?? []), VERB_NAMES[verb].toLowerCase()])
  }
  return [
    ...[...verbsByPlace].map(([place, verbs]) => `${LIST.format(verbs)} in ${place}`),
    ...WORKSPACE_ABILITIES.filter((each) => hasAbility(abilities, each)).map(
      (each) => WORKSPACE_ABILITY_NAMES[each].name,
    ),
  ]
    .map((phrase) => `${capitalized(phrase)}.`)
    .join(' ')
}
