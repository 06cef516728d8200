import { parse as parseToml } from 'smol-toml'
import { isScalar, parseDocument, visit } from 'yaml'
import { INEXACT_NUMBER, isExact } from '@/lib/platform/exact-numbers'
import { LIMITS } from '@/lib/platform/limits'
import { isRefusal, messageOf, Refusal } from '@/lib/platform/refusal'
import { formatBytes } from '@/lib/platform/words'
import { textOf, type Source } from '@/lib/transfer/import/source'

/** Room for the largest version once an export has escaped its fields. */
const FILE_BYTES = 8 * LIMITS.versionBytes

/** Keys whose value is text even where it looks like a number, as in `slug: 007` or `title: 1.10`. */
const TEXT_KEY = /^(title|slug)$/i

export interface MarkdownFile {
  /** Null if the file has no front matter. Dates stay text, so that a date with no zone can be recognised. */
  keys: Record<string, unknown> | null
  /** All that follows the closing line. */
  body: string
}

/** Splits a file into its front matter, in YAML, TOML or JSON, and its body. */
export async function readFrontMatter(file: Source): Promise<MarkdownFile> {
  if (file.size > FILE_BYTES) {
    throw new Refusal('TOO_LARGE', `A page holds at most ${formatBytes(LIMITS.versionBytes)} of text. Split it.`)
  }
  let text = ''
  for await (const piece of textOf(file)) text += piece

  if (/^\s*\{\s*"/.test(text)) return splitJson(text)
  // Eleventy names the language after the dashes.
  const [opening, fence, language] = /^\s*(---|\+\+\+)[ \t]*(ya?ml|json|toml)?[ \t]*(?:\r\n?|\n)/.exec(text) ?? []
  if (!opening) return { keys: null, body: text }
  const rest = text.slice(opening.length)
  const closing = (
    fence === '---' ? /(?<=^|[\r\n])(---|\.\.\.)[ \t]*(\r\n?|\n|$)/ : /(?<=^|[\r\n])\+\+\+[ \t]*(\r\n?|\n|$)/
  ).exec(rest)
  if (!closing) throw new Refusal('VALIDATION', `Its front matter is never closed. End it with a line of ${fence}.`)

  const head = rest.slice(0, closing.index).replace(/\r\n?/g, '\n')
  return {
    keys: parseKeys(head, fence === '+++' || language === 'toml' ? 'TOML' : 'YAML'),
    body: rest.slice(closing.index + closing[0].length),
  }
}

/** Hugo's JSON has no fence, and ends with its own closing brace. */
function splitJson(text: string): MarkdownFile {
  let [depth, isQuoted] = [0, false]
  for (const { 0: sign, index } of text.matchAll(/\\.|["{}]/g)) {
    if (sign === '"') isQuoted = !isQuoted
    if (!isQuoted) depth += Number(sign === '{') - Number(sign === '}')
    if (depth === 0) return { keys: parseKeys(text.slice(0, index + 1), 'JSON'), body: text.slice(index + 1) }
  }
  throw new Refusal('VALIDATION', 'Its front matter is never closed. End it with a line of }.')
}

/** YAML's parser reads JSON too. */
function parseKeys(head: string, language: 'YAML' | 'TOML' | 'JSON'): Record<string, unknown> {
  let keys: unknown
  try {
    keys = JSON.parse(JSON.stringify(language === 'TOML' ? parseToml(head) : parseYaml(head), requireFinite)) ?? {}
  } catch (error) {
    if (isRefusal(error)) throw error
    const cause = messageOf(error).split('\n')[0]?.replace(/[:.]$/, '').slice(0, 200)
    throw new Refusal('VALIDATION', `Its front matter is not valid ${language}: ${cause}.`)
  }
  if (typeof keys === 'object' && !Array.isArray(keys)) return keys as Record<string, unknown>
  throw new Refusal('VALIDATION', 'Its front matter must be keys and values, such as "title: Hello".')
}

/** Refuses Infinity and NaN, which JSON would turn into null. */
function requireFinite(key: string, value: unknown): unknown {
  if (typeof value !== 'number' || Number.isFinite(value)) return value
  throw new Refusal('VALIDATION', `${key.slice(0, 200)}: ${INEXACT_NUMBER}`)
}

function parseYaml(head: string): unknown {
  // Jekyll lets a repeated key replace the first, and looking for repeats takes time by the square of the keys.
  const document = parseDocument(head, { uniqueKeys: false, merge: true, logLevel: 'silent' })
  if (document.errors[0]) throw document.errors[0]
  visit(document, {
    Pair(_, { key, value }) {
      const isNumber = isScalar(value) && typeof value.value === 'number'
      if (isNumber && isScalar(key) && TEXT_KEY.test(String(key.value))) value.value = value.source
      return visit.SKIP
    },
  })
  visit(document, {
    Scalar(key, node) {
      const { value, source = '' } = node
      if (typeof value !== 'number' || (/^0[xo]/.test(source) ? Number.isSafeInteger(value) : isExact(source))) return
      node.value = key === 'key' ? source : Infinity
    },
  })
  return document.toJS()
}
