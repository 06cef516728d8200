import { findComments, findCommentsAnywhere, mayHaveComments, type Comment } from './find-comments'
import type { NoteOmission } from './omissions'
import { TooComplexToFormat } from './sanitize'

/**
 * Removing a comment can change what counts as code, so the body is parsed again. Only a contrived one needs a third
 * pass.
 */
const MAX_PASSES = 4

/** Marks a removed comment until its line is rejoined. No stored text has this character. */
const GAP = '\0'

const BLANK = /^[\s>]*$/

/** A list's item or a table's row. */
const ROW = /^[\s>]*(?:\||(?:[-*+]|\d+[.)])\s)/

/** The Markdown that readers get: as it was written, less the comments outside code. */
export function withoutComments(body: string, note?: NoteOmission): string {
  let text = body
  for (let reading = 1; reading <= MAX_PASSES && mayHaveComments(text); reading += 1) {
    const comments = reading < MAX_PASSES ? commentsOf(text) : findCommentsAnywhere(text)
    if (comments.length === 0) break
    if (note) noteLines(text, comments, note)
    text = cutComments(text, comments)
  }
  return text
}

function commentsOf(text: string): Comment[] {
  try {
    return findComments(text)
  } catch (error) {
    if (error instanceof TooComplexToFormat) return findCommentsAnywhere(text)
    throw error
  }
}

/** Reports each comment by its lines and never by its text, which would end up in a pipeline's log. */
function noteLines(text: string, comments: Comment[], note: NoteOmission): void {
  const breaksIn = (start: number, end: number): number => text.slice(start, end).match(/\r\n?|\n/g)?.length ?? 0
  let [at, line] = [0, 1]
  for (const { start, end, isUnclosed } of comments) {
    const first = line + breaksIn(at, start)
    ;[at, line] = [end, first + breaksIn(start, end)]
    if (isUnclosed) note('unclosed_comment', `line ${first}`)
    else note('comment', line === first ? `line ${first}` : `lines ${first} to ${line}`)
  }
}

/** Takes comments out so that the text around them keeps its paragraphs, lists and tables. */
function cutComments(text: string, comments: Comment[]): string {
  const kept = [{ end: 0 }, ...comments].map(({ end }, index) =>
    text.slice(end, comments[index]?.start).replaceAll(GAP, '\uFFFD'),
  )
  const lines = kept.join(GAP).split(/(?<=\n|\r(?!\n))/)
  let [next, before] = [0, '']
  const mended = lines.map((line, index) => {
    const parts = line.split(GAP)
    if (parts.length === 1) return (before = line)
    const { place } = comments[next] ?? {}
    next += parts.length - 1
    const result = rejoinLine(parts, place, before, lines[index + 1]?.replace(/^\0+/, '- ') ?? '')
    before = result || before
    return result
  })
  return mended.join('')
}

/** Rejoins one line from the parts between its comments. `before` and `after` are the lines around it. */
function rejoinLine(parts: string[], place: Comment['place'] | undefined, before: string, after: string): string {
  const [head = '', tail = '', middle] = [parts[0], parts.at(-1), parts.slice(1, -1).join('')]
  if ((middle + tail).trim()) {
    if (BLANK.test(head)) return head + (middle + tail).trimStart()
    return tail.trim() ? head + middle + tail : (head + middle).trimEnd() + tail
  }
  // An empty item under a paragraph would turn that into a heading.
  if (head.trim() === '-' && !/^[ \t]/.test(after)) return ''
  if (!BLANK.test(head)) return head.trimEnd() + tail
  const isAmongRows = ROW.test(after) && (ROW.test(before) || /^[ \t]+\S/.test(before))
  if (isAmongRows || (place !== 'block' && place !== 'divider')) return ''
  return place === 'divider' ? `${head}<!-- -->${tail}` : head.trimEnd() + tail
}
