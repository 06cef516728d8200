import { anyOf, wordsOf } from '@/lib/transfer/import/hiding/words'

/**
 * The words in the keys that membership plugins write: Restrict Content, Members, Ultimate Member, WP-Members, Paid Member
 * Subscriptions, s2Member, Groups, Leaky Paywall, Patreon and Jetpack, and whichever others name theirs alike.
 */
const GATED_KEY = new RegExp(
  String.raw`\b` +
    anyOf(String.raw`restrict protected\b paywall premium private\b membership subscri(ber|ption) access\b locked\b unlisted
      noindex memberful s2member members?\sonly is\s(paid|hidden) hide\s(post|page)$ (post|page|content)\s(hidden|visibility)$
      rcp\suser\slevel wpmem\sblock patreon\slevel groups\s(groups\s)?read`),
)

/** The keys in which a membership plugin stores what to show to those who are kept out, whether or not anyone is. */
const NOT_A_RULE = /\b(messages?|redirect|url|excerpt|teaser|template|force public|tier id|products?|was ever)\b/

const OFF =
  /^(|0+(\.0+)?|-1|no|false|off|none|null|all|any ?one|every(one|body)|public|open|free|default|inherit|visible|field_\w+)$/i

/** Whether a post's or a term's meta keeps it from some readers, or from search engines. */
export function isGatedBy(key: string, value: string): boolean {
  if (key === 'rank_math_robots') return value.includes('noindex')
  // Yoast's 2 asks to be indexed.
  if (key === '_yoast_wpseo_meta-robots-noindex') return value === '1'
  const words = wordsOf(key)
  return GATED_KEY.test(words) && !NOT_A_RULE.test(words) && valuesIn(value).some((each) => !OFF.test(each))
}

/** A value, or those in an array that PHP has serialized, where keys and values take turns. */
function valuesIn(value: string): string[] {
  if (!/^(a:\d+:\{|b:\d;)/.test(value)) return [value]
  const parts = Array.from(value.slice(0, 10_000).matchAll(/s:\d+:"(.*?)";|[ibd]:([^;]*);|N;|a:\d+:\{/gs))
  return parts.flatMap(([, text, number], index) => (index % 2 === 0 ? (text ?? number ?? '') : []))
}
