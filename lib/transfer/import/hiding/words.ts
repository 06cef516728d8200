/** The words of a key, a header or a tag's name, in lower case and without accents: `isDraft?` gives `is draft`. */
export function wordsOf(name: string): string {
  return name
    .slice(0, 200)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
}

/** A pattern for any of these words, which may be patterns themselves. */
export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`

const YES = new RegExp(`^${anyOf('true yes y on 1 x ok checked ja j wahr oui vrai si sim verdadero [✓✔☑☒✅]')}$`, 'u')
const NO = new RegExp(`^${anyOf('false no n off 0 unchecked nein nee falsch non faux nao falso [✗✘☐❌]')}$`, 'u')

/** Yes or no, as files and people write them. */
export function yesOrNo(value: unknown): boolean | undefined {
  if (typeof value === 'boolean') return value
  if (typeof value !== 'string' && typeof value !== 'number') return undefined
  const word = String(value).trim().slice(0, 20).normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
  return YES.test(word) ? true : NO.test(word) ? false : undefined
}

/** The stems of the words that plugins and themes use for showing something only to some readers, or at some times. */
const GATE = new RegExp(
  String.raw`\b` +
    anyOf(String.raw`restrict protect private premium paywall paid\b member subscriber patron logged login hidden hide\b
      secret encrypt password access\b lock(ed|er)?\b gated?\b exclusive draft internal confidential expire embargo
      conditional visib (if|unless)\b`),
)

/** Whether the name of a shortcode, a block or a component suggests that it keeps its content from someone. */
export function suggestsGating(name: string): boolean {
  return GATE.test(wordsOf(name))
}

const RESTRICTED = new RegExp(
  `^(?:only |for )?${anyOf('private premium paid members? subscribers? patrons? hidden unlisted restricted internal staff protected confidential secret')}(?: ${anyOf('only content posts? area members? subscribers?')})*$`,
)

/** Whether a category, a tag or an audience has a name such as `Members only`. */
export function namesRestrictedAudience(name: string): boolean {
  return RESTRICTED.test(wordsOf(name))
}
