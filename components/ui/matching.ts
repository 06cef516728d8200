import { searchForm } from '@/lib/platform/searchable'

export interface Searchable {
  label: string
  /** Shown to the right, and searched too. */
  detail?: string
  /** Searched, and not shown. */
  keywords?: string
}

/** The options that hold every word, with those in which a word starts with the search first. */
export function matching<Option extends Searchable>(options: Option[], search: string): Option[] {
  const words = searchForm(search).trim().split(/\s+/)
  const leads = (text: string): number => Number(text.split(/[\s/]/).some((word) => word.startsWith(words[0] ?? '')))
  return options
    .map((option) => ({ option, text: searchForm([option.label, option.detail, option.keywords].join(' ')) }))
    .filter(({ text }) => words.every((word) => text.includes(word)))
    .sort((a, b) => leads(b.text) - leads(a.text))
    .map(({ option }) => option)
}
