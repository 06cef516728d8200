const LETTERS = 80

/** A path made from a title, in the title's own script. It ends on a whole word where there are words. */
export function suggestPath(title: string): string {
  const words = title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’\p{Variation_Selector}]/gu, '')
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c]*/gu)
  const letters = Array.from(words?.join('-') ?? '')
  if (letters.length <= LETTERS) return letters.join('')
  return letters
    .slice(0, LETTERS + 1)
    .join('')
    .replace(/-[^-]{0,30}$/u, '')
}
