const LETTERS_SHOWN = 80

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** `1 page`, `1,200 pages` */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`
}

/** A title inside a sentence: in quotes, and cut short if it would bury the rest. */
export function quoted(title: string): string {
  if (title.length <= LETTERS_SHOWN) return `“${title}”`
  const letters = Array.from(new Intl.Segmenter().segment(title.slice(0, 20 * LETTERS_SHOWN)), ({ segment }) => segment)
  return `“${letters.length > LETTERS_SHOWN ? `${letters.slice(0, LETTERS_SHOWN).join('').trimEnd()}…` : title}”`
}

/** `4 MB`, `1 GB` */
export function formatBytes(bytes: number): string {
  return bytes >= 2 ** 30 ? `${bytes / 2 ** 30} GB` : `${bytes / 2 ** 20} MB`
}

export function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1)
}

/** Escapes text for HTML or XML, to stand between tags or between double quotes. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character)
}
