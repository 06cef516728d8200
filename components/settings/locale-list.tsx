import { Plus, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { localeName, LocaleName } from '@/components/diff/locale-name'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Combobox, type ComboboxOption } from '@/components/ui/combobox'
import { matching } from '@/components/ui/matching'
import { LIMITS } from '@/lib/platform/limits'
import { localeSchema } from '@/lib/platform/schemas'

interface LocaleListProps {
  /** The first is the default. */
  value: string[]
  onChange: (locales: string[]) => void
}

export function LocaleList({ value, onChange }: LocaleListProps): ReactNode {
  const [search, setSearch] = useState<string | null>(null)
  const without = (tag: string): string[] => value.filter((each) => each !== tag)
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">Locales</legend>
      <ul className="divide-y rounded-lg border">
        {value.map((tag, index) => (
          <li key={tag} className="flex min-h-11 items-center gap-1 py-1 pr-1.5 pl-3">
            <span className="min-w-0 grow wrap-anywhere">
              <LocaleName locale={tag} /> <span className="ml-1 text-xs whitespace-nowrap text-faint">{tag}</span>
            </span>
            {index === 0 ? (
              <Badge className="mr-1">Default</Badge>
            ) : (
              <Button variant="ghost" size="sm" onClick={() => onChange([tag, ...without(tag)])}>
                Make default
                <span className="sr-only">
                  : <LocaleName locale={tag} />
                </span>
              </Button>
            )}
            <Button
              variant="ghost"
              size="icon"
              aria-label={`Remove ${localeName(tag)}`}
              unavailable={index === 0 && 'Make another locale the default first.'}
              onClick={() => onChange(without(tag))}
            >
              <X />
            </Button>
          </li>
        ))}
      </ul>
      {value.length < LIMITS.locales ? (
        <Combobox
          aria-label="Add a locale"
          value=""
          options={search === null ? [] : localeOptions(search, value)}
          onSearch={setSearch}
          searchLabel="Search, or type a tag such as pt-BR"
          onChange={(tag) => onChange([...value, tag])}
          className="text-muted"
        >
          <Plus className="mr-1.5 inline size-3.5 align-[-2px]" />
          Add a locale
        </Combobox>
      ) : (
        <p className="text-xs text-faint">A workspace has at most {LIMITS.locales} locales.</p>
      )}
      <p className="text-xs text-faint">A reader who asks for no language gets the first of these that the page has.</p>
    </fieldset>
  )
}

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz']

const VARIANTS = ['en-GB', 'en-US', 'es-419', 'fil', 'fr-CA', 'pt-BR', 'pt-PT', 'zh-Hans', 'zh-Hant']

/** The languages not yet taken that fit a search, and the search itself if it is a tag. */
function localeOptions(search: string, taken: string[]): ComboboxOption[] {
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
