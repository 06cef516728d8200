import { quoted } from '@/lib/platform/words'
import { HIDING_STYLE } from '@/lib/transfer/import/html/clean-html'
import { suggestsGating } from './words'

/** How each kind of comment opens and closes. Only Liquid's block runs to the end of the text if it is left open. */
const COMMENTS: [opening: string, closing: RegExp][] = [
  [String.raw`\{%-?\s*comment\b[^%]{0,200}%\}`, /\{%-?\s*endcomment\s*-?%\}|$/g],
  [String.raw`\{%-?\s*#`, /-?%\}/g],
  // Nunjucks and Tera. `{#intro}` is a heading's id.
  [String.raw`\{#(?![\w:.-]+(?: [^#{}\n]*)?\})`, /#\}/g],
  // MDX and Go templates.
  [String.raw`\{(?:\{-?)?\s*/\*`, /\*\/\s*(?:-?\})?\}/g],
  [String.raw`\{\{[<%]\s*comment\s*[>%]\}\}`, /\{\{[<%]\s*\/\s*comment\s*[>%]\}\}/g],
  // Handlebars and Mustache, then ERB and EJS.
  [String.raw`\{\{!--`, /--\}\}/g],
  [String.raw`\{\{!`, /\}\}/g],
  ['<%#', /-?%>/g],
  // kramdown, and Obsidian.
  [String.raw`\{::comment\}`, /\{:\/(?:comment)?\}/g],
  ['%%', /%%/g],
  // A link definition that leads nowhere, such as `[//]: # (a note)`.
  [String.raw`^ {0,3}\[[^\]\n]{1,500}\]: *(?:#|<>)(?=\s|$)`, /$/gm],
]

/** Spans that are not searched: a generator shows them as they are written, or Presstime hides them already. */
const VERBATIM: [opening: string, closing: RegExp][] = [
  [String.raw`\{%-?\s*raw\s*-?%\}`, /\{%-?\s*endraw\s*-?%\}/g],
  [String.raw`\{%-?\s*(?:highlight|codeblock|mermaid)\b`, /\{%-?\s*end(?:highlight|codeblock|mermaid)/g],
  [String.raw`\{\{[<%]\s*(?:highlight|mermaid)\b`, /\{\{[<%]\s*\/\s*(?:highlight|mermaid)/g],
  ['<!--', /-->/g],
]

const SPANS = [...COMMENTS, ...VERBATIM]

const TAG = String.raw`\{%-?\s*\w+|\{\{[<%]\s*\/\s*[\w-]+|</[A-Z]\w*|^:{3,} ?\{?\.?[\w-]+|<[a-z]\w*\s[^<>]{0,500}>`

const TOKEN = new RegExp(
  [
    ...SPANS.map(([opening]) => `(${opening})`),
    '(?<fence>^[ \\t>]*(?:`{3,}(?![^`\\n]*`)|~{3,}))',
    '(?<ticks>`+)',
    `(?<tag>${TAG})`,
  ].join('|'),
  'gm',
)

const CONDITION = /^\{%-?\s*(if|unless|case|capture|liquid)$/
const HIDDEN_ATTRIBUTE = /\shidden(?=[\s=/>])(?=(?:[^"]*"[^"]*")*[^"]*$)/i
const LIQUID_COMMENT = /\{%-?\s*comment\b/

const COMMENT_REASON =
  'It has a comment that its old site did not show. That is now an HTML comment: check it, and publish.'

interface Converted {
  body: string
  /** Why the page should be read by a person before it goes out. */
  reason?: string
}

/**
 * Finds what a generator kept from readers and Presstime would show. The generator's comments become HTML comments,
 * which editors see and readers do not. Jekyll runs Liquid inside code too.
 */
export function convertHiddenText(text: string, { isJekyll = false } = {}): Converted {
  const token = new RegExp(TOKEN)
  const unclosed = new Set<string>()
  const pieces: string[] = []
  let [copied, reason]: [number, string | undefined] = [0, undefined]

  for (let found; (found = token.exec(text));) {
    const { fence, ticks, tag } = found.groups ?? {}
    if (tag) {
      reason ??= whyDoubtful(tag)
      // An element's attributes may hold a comment.
      if (tag.startsWith('<')) token.lastIndex = found.index + 1
      continue
    }
    const kind = found.findIndex((group, index) => index > 0 && group !== undefined) - 1
    const closing = SPANS[kind]?.[1] ?? closingOfCode(fence, ticks)
    if (unclosed.has(closing.source)) continue
    closing.lastIndex = token.lastIndex
    const end = closing.exec(text)
    if (!end) unclosed.add(closing.source)
    if (!end || (ticks && !end[0].startsWith('`'))) continue

    const inside = text.slice(token.lastIndex, end.index)
    token.lastIndex = end.index + end[0].length
    if (kind < COMMENTS.length) {
      const isLink = found[0].trimStart().startsWith('[')
      const startsLine = found.index === 0 || text[found.index - 1] === '\n'
      pieces.push(text.slice(copied, found.index), asComment(isLink ? found[0] + inside : inside, startsLine))
      copied = token.lastIndex
      reason ??= COMMENT_REASON
    } else if (isJekyll && (fence ?? ticks) && LIQUID_COMMENT.test(inside) && !inside.includes('raw')) {
      reason ??= 'Its code has a Liquid comment, which Jekyll did not show and readers would see here.'
    }
  }
  return { body: pieces.join('') + text.slice(copied), reason }
}

/** What ends some code: a span ends with its paragraph at the latest, and a block with the text. */
function closingOfCode(fence: string | undefined, ticks = ''): RegExp {
  const marks = fence?.replace(/^[ \t>]*/, '')
  if (marks) return new RegExp(`^[ \\t>]*${marks.charAt(0)}{${marks.length},}[ \\t]*$|(?![^])`, 'gm')
  return new RegExp(`(?<!\`)\`{${ticks.length}}(?!\`)|\\n[ \\t]*\\n`, 'g')
}

/** Inside a line, a list or a table, a line break or a bar could end the comment early. */
function asComment(words: string, startsLine: boolean): string {
  const safe = words.replace(/--(!?)>/g, '--$1&gt;').trim()
  return `<!-- ${startsLine ? safe : safe.replace(/\s+/g, ' ').replaceAll('|', '&#124;')} -->`
}

function whyDoubtful(tag: string): string | undefined {
  if (/^<[a-z]/.test(tag)) {
    const isHidden = HIDDEN_ATTRIBUTE.test(tag) || HIDING_STYLE.test(tag)
    return isHidden ? 'Part of it is hidden by its HTML, and readers could see that here.' : undefined
  }
  if (CONDITION.test(tag))
    return 'Its template tags decide which parts are shown, and readers would see all of them here.'
  const [name = ''] = /[\w-]+$/.exec(tag) ?? []
  return suggestsGating(name)
    ? `Part of it is inside ${quoted(name)}, which may have hidden it. Readers would see it here.`
    : undefined
}
