import { isRecord } from '@/lib/platform/schemas'
import { quoted } from '@/lib/platform/words'
import { hidingTestFor } from '@/lib/transfer/import/hiding/hiding-keys'
import { anyOf, wordsOf, yesOrNo } from '@/lib/transfer/import/hiding/words'

/** Every site has its own statuses, so a page stays a draft unless its status is one of these. */
const PUBLIC_STATUS = new RegExp(
  `^${anyOf(`publish(ed)? public live online posted scheduled future final finished done completed? ready approved accepted
    active current stable released new updated deprecated seed(ling)? budding evergreen`)}$`,
)

const PASSWORD = /^(post ?)?(password|passphrase|passcode)$/

/** A password is never kept as a field, since fields are public. */
export const isPassword = (key: string): boolean => PASSWORD.test(wordsOf(key))

/** What in a page's front matter, or in the keys that a section hands down, keeps it from the public. */
export function whyHidden(keys: unknown): string | undefined {
  for (const [key, value] of isRecord(keys) ? Object.entries(keys) : []) {
    const reason = value === null || value === '' ? undefined : whyHiddenBy(key, value)
    if (reason) return reason
  }
  return undefined
}

function whyHiddenBy(key: string, value: unknown): string | undefined {
  const name = key.toLowerCase()
  const says = (): string =>
    `Its front matter says ${quoted(`${key}: ${JSON.stringify(value).replaceAll('"', '').slice(0, 80)}`)}.`
  // Hugo and Zola keep a theme's keys in a table of their own.
  if (name === 'params' || name === 'extra') return whyHidden(value)
  if (name === 'draft' && yesOrNo(value)) return 'It is marked as a draft.'
  if (isPassword(key)) return yesOrNo(value) === false ? undefined : 'It has a password.'
  if (/^(post_?|publish_?|publication_?)?status$/.test(name)) {
    return typeof value === 'string' && PUBLIC_STATUS.test(wordsOf(value)) ? undefined : says()
  }
  if (/^_?build$/.test(name) && isRecord(value)) {
    const isUsual = [value.render, value.list].every((each = true) => each === true || each === 'always')
    return isUsual ? undefined : says()
  }
  if (name === 'sitemap' && isRecord(value)) return yesOrNo(value.disable) ? says() : undefined
  return hidingTestFor(key)?.(value) ? says() : undefined
}
