import type { Token } from 'markdown-it'
import { everyToken, markdown, unusedDefinitions } from './parse-markdown'

/** The start of a comment, except for `<!--more-->`, which ends a teaser, and an empty one, which separates two lists. */
const OPENING = /<!--(?!-?>|\s*(?:more\s*)?-->)/gi

/** A comment written as a link definition: `[//]: # (a note)`. */
const DEFINITION = /\[[^[\]]+\]:[ \t]*(?:#|<>)(?:\s|$)/

/** Brackets an offset in the marked copy. It is a private-use character, which the parser takes for a letter. */
const MARK = '\uE000'
const MARKED = new RegExp(`${MARK}(\\d+)${MARK}`, 'g')

/**
 * Where a comment stands:
 * - `block`: it begins a block, and so ends the paragraph before it.
 * - `divider`: it is a block that keeps the list before it from running on.
 * - `html`: inside a block of HTML.
 * - `inline`: inside a paragraph, or on the line that opens a block of code.
 * - `text`: the parser sees no comment, as when a blank line follows its start in the middle of a paragraph.
 */
type Place = 'code' | 'block' | 'divider' | 'html' | 'inline' | 'text'

export interface Comment {
  start: number
  end: number
  place: Place
  /** The comment has no `-->`, and runs to the end of the body. */
  isUnclosed?: boolean
}

export function mayHaveComments(body: string): boolean {
  return body.search(OPENING) >= 0 || /\]:[ \t]*(?:#|<>)/.test(body)
}

/**
 * The comments outside code, in order. Tokens do not say where they came from, so a copy is parsed in which each `<!--`
 * and `-->` is followed by its own offset.
 */
export function findComments(body: string): Comment[] {
  const marked = body
    .replaceAll(MARK, '\uE001')
    .replace(new RegExp(`${OPENING.source}|-->`, 'gi'), (found, at: number) => `${found}${MARK}${at}${MARK}`)
  const tokens = markdown.parse(marked, {})
  const all = [...htmlComments(body, placesIn(tokens)), ...definitionComments(body, tokens)]
  let end = 0
  return all.sort((one, other) => one.start - other.start).filter((each) => each.start >= end && (end = each.end))
}

/** Every comment, in code or not, for a body that cannot be parsed. */
export function findCommentsAnywhere(body: string): Comment[] {
  return htmlComments(body, { get: () => 'html' })
}

function placesIn(tokens: Token[]): Map<number, Place> {
  const places = new Map<number, Place>()
  const dividers = new Set(tokens.filter((_, index) => isDivider(tokens[index - 1], tokens[index + 1])))
  for (const token of everyToken(tokens)) {
    const { type, content, info } = token
    for (const { 1: at } of info.matchAll(MARKED)) places.set(Number(at), 'inline')
    const isCode = ['fence', 'code_block', 'code_inline'].includes(type)
    if (!isCode && !type.startsWith('html_')) continue
    const opening = content.search(/\S/) + '<!--'.length
    for (const { 1: at, index } of content.matchAll(MARKED)) {
      const inBlock = index !== opening ? 'html' : dividers.has(token) ? 'divider' : 'block'
      places.set(Number(at), isCode ? 'code' : type === 'html_block' ? inBlock : 'inline')
    }
  }
  return places
}

function isDivider(before: Token | undefined, after: Token | undefined): boolean {
  if (!before?.type.endsWith('_list_close')) return false
  return after?.type === 'code_block' || (before.tag === 'ol' && after?.type === 'ordered_list_open')
}

function htmlComments(body: string, places: { get: (at: number) => Place | undefined }): Comment[] {
  const starts = Array.from(body.matchAll(OPENING), ({ index }) => index)
  const comments: Comment[] = []
  let closing = 0
  for (const [index, start] of starts.entries()) {
    const place = places.get(start) ?? 'text'
    if (place === 'code' || start < (comments.at(-1)?.end ?? 0)) continue
    if (closing >= 0 && closing < start + 4) closing = body.indexOf('-->', start + 4)

    if (place === 'text') {
      // Text that merely mentions `<!--` has another opening before the next `-->`, or has that `-->` in code.
      const isWhole = closing >= 0 && closing < (starts[index + 1] ?? Infinity) && places.get(closing) !== 'code'
      if (!isWhole || isEscaped(body, start)) continue
    }
    if (closing >= 0) comments.push({ start, end: closing + 3, place })
    else if (place !== 'inline' && !/["'=]/.test(body.charAt(start - 1)))
      comments.push({ start, end: body.length, place, isUnclosed: true })
  }
  return comments
}

function isEscaped(body: string, at: number): boolean {
  let backslashes = 0
  while (body[at - backslashes - 1] === '\\') backslashes += 1
  return backslashes % 2 === 1
}

function definitionComments(body: string, tokens: Token[]): Comment[] {
  const unused = unusedDefinitions(tokens)
  if (unused.length === 0) return []
  const lines = Array.from(body.matchAll(/(?<=^|\n|\r(?!\n))[^\r\n]*/g))
  return unused.flatMap(({ map }) => {
    const [first, last] = [lines[map?.[0] ?? -1], lines[(map?.[1] ?? 0) - 1]]
    if (!first || !last || first[0].search(DEFINITION) !== first[0].indexOf('[')) return []
    return [{ start: first.index + first[0].indexOf('['), end: last.index + last[0].length, place: 'block' as const }]
  })
}
