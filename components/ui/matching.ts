export interface Searched {
  label: string
  /** Shown to the right, and searched too. */
  detail?: string
  /** Searched, and not shown. */
  keywords?: string
}

/** The options that hold every word, with those in which a word starts with the search first. */
export function matching<Option extends Searched>(options: Option[], search: string): Option[] {
  const words = search.trim().toLowerCase().split(/\s+/)
  const textOf = ({ label, detail = '', keywords = '' }: Option): string =>
    `${label} ${detail} ${keywords}`.toLowerCase()
  const leads = (option: Option): number =>
    Number(
      textOf(option)
        .split(/[\s/]/)
        .some((word) => word.startsWith(words[0] ?? '')),
    )
  return options
    .filter((option) => words.every((word) => textOf(option).includes(word)))
    .sort((a, b) => leads(b) - leads(a))
}
