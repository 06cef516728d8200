import { localeName } from '@/components/diff/locale-name'
import type { ComboboxOption } from '@/components/ui/combobox'
import { matching } from '@/components/ui/matching'
import { localeSchema } from '@/lib/platform/schemas'

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz']

const VARIANTS = ['en-GB', 'en-US', 'es-419', 'fil', 'fr-CA', 'pt-BR', 'pt-PT', 'zh-Hans', 'zh-Hant']

/** The languages not yet taken that fit a search, and the search itself if it is a tag. */
export function localeOptions(search: string, taken: string[]): ComboboxOption[] {
  // Intl names languages but does not list them, so every pair of letters is tried.
  const pairs = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
  const named = pairs.filter((tag) => localeName(tag) !== tag && Intl.getCanonicalLocales(tag)[0] === tag)
  const typed = [search.trim()].filter((tag) => localeSchema.safeParse(tag).success)
  const seen = new Set(taken.map((tag) => tag.toLowerCase()))
  const byName = (a: string, b: string): number => localeName(a).localeCompare(localeName(b), 'en')
  const options = [...[...named, ...VARIANTS].sort(byName), ...typed]
    .filter((tag) => !seen.has(tag.toLowerCase()) && seen.add(tag.toLowerCase()))
    .map((tag) => ({ value: tag, label: localeName(tag), detail: tag }))
  return matching(options, search)
}
