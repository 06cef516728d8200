const LETTERS_SHOWN = 80

/** A title inside a sentence: in quotes, and cut short if it would bury the rest. */
export function quoted(title: string): string {
  const letters = Array.from(new Intl.Segmenter().segment(title), ({ segment }) => segment)
  return `“${letters.length > LETTERS_SHOWN ? `${letters.slice(0, LETTERS_SHOWN).join('').trimEnd()}…` : title}”`
}
