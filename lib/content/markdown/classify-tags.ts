import type { Token } from 'markdown-it'
import { OPTIONAL_END, readsAsProse, splitHtml, type HtmlTag } from './html-tags'
import type { NoteOmission } from './omissions'
import { ALLOWED_TAGS, VOID_TAGS } from './sanitize'

/** The elements whose content is code, and is removed with them. */
const CODE = ['script', 'style']

/** The media elements, whose content is shown only by a browser that cannot play them. */
const PLAYERS = ['video', 'audio']
const PLAYER_PARTS = ['source', 'track']

/** The elements within which an end tag may be left out. */
const CONTAINERS = ['ul', 'ol', 'dl', 'table', 'ruby']

/** The removed tags that separated words, and so leave a space. */
const SEPARATORS = /^(address|article|center|fieldset|footer|header|hgroup|legend|main|nav|section|option|button|text)$/

interface Tag extends HtmlTag {
  /** The paragraph, heading or cell that the tag is in. Null in a block of HTML. */
  paragraph: Token | null
  partner?: Tag
  isContained?: boolean
  /** The markup that replaces the tag. If unset, the tag is shown as text. */
  written?: string
}

/**
 * Decides for each tag that an author typed whether it is markup or is only spoken of, as in `the <script> tag` or
 * `List<String>`, and rewrites the tokens. Afterwards the sanitizer meets no tag that could take other text with it.
 */
export function classifyTags(tokens: Token[], note?: NoteOmission): void {
  const split = tokens.flatMap((token) => {
    if (token.type === 'html_block') return [piecesOf(token, null)]
    const { children } = token
    return (
      children?.flatMap((each, index) =>
        each.type === 'html_inline' ? [piecesOf(each, token, children[index + 1])] : [],
      ) ?? []
    )
  })
  const tags = outsideCode(
    split.flatMap(({ pieces }) => pieces.filter((piece) => typeof piece !== 'string')),
    note,
  )
  pair(tags)
  for (const [index, tag] of tags.entries()) decide(tag, tags[index + 1], note)
  closePlayers(tags)

  const asText = (text: string): string => text.replaceAll('<', '&lt;')
  for (const { token, pieces } of split) {
    token.content = pieces
      .map((piece) => (typeof piece === 'string' ? asText(piece) : (piece.written ?? asText(piece.source))))
      .join('')
  }
}

function piecesOf(token: Token, paragraph: Token | null, next?: Token): { token: Token; pieces: (Tag | string)[] } {
  const following = next?.type === 'text' ? next.content : ''
  const pieces = splitHtml(token.content).map((piece) =>
    typeof piece === 'string' ? piece : Object.assign(piece, { paragraph, after: piece.after || following }),
  )
  return { token, pieces }
}

/** Leaves each whole script and style sheet for the sanitizer to remove, and gives the tags that are not in one. */
function outsideCode(all: Tag[], note?: NoteOmission): Tag[] {
  const tags: Tag[] = []
  const opened = new Map<string, { tag: Tag; length: number }>()
  for (const tag of all) {
    const { name, closes, paragraph } = tag
    const start = opened.get(name)
    if (!CODE.includes(name)) tags.push(tag)
    else if (!closes) {
      if (!readsAsProse(tag.after)) opened.set(name, { tag, length: tags.length })
    } else if (start && (!start.tag.paragraph || start.tag.paragraph === paragraph)) {
      ;[start.tag.written, tag.written, tags.length] = [`<${name}>`, `</${name}>`, start.length]
      note?.(name === 'script' ? 'script' : 'style', start.tag.source + (start.tag.after.split('</', 1)[0] ?? ''))
      opened.clear()
    }
  }
  return tags
}

function pair(tags: Tag[]): void {
  const open = new Map<string, Tag[]>()
  for (const tag of tags) {
    const same = open.get(tag.name) ?? []
    open.set(tag.name, same)
    if (OPTIONAL_END.has(tag.name) || tag.name === 'col') {
      tag.isContained = CONTAINERS.map((name) => open.get(name)?.at(-1)).some((each) => each && !isInSentence(each))
    }
    if (!tag.closes) {
      if (!VOID_TAGS.includes(tag.name) && !tag.attributes.endsWith('/')) same.push(tag)
      continue
    }
    // A tag that a sentence merely mentions must not pair with the end tag of an element around that sentence.
    let start = same.pop()
    while (start && isInSentence(start) && start.paragraph !== tag.paragraph) start = same.pop()
    if (start) [start.partner, tag.partner] = [tag, start]
  }
}

/** Whether a tag has no attribute with a value, and does not close itself. */
function isBare({ attributes }: Tag): boolean {
  return !attributes.includes('=') && !attributes.endsWith('/')
}

function isInSentence(tag: Tag): boolean {
  return tag.paragraph !== null && isBare(tag) && readsAsProse(tag.after)
}

function decide(tag: Tag, next: Tag | undefined, note?: NoteOmission): void {
  const { name, closes, partner, source } = tag
  if (closes && partner ? partner.written === undefined : isBare(tag) && isMeantAsText(tag, next)) return
  // Browsers hide the content of `rp`, so an unclosed one would hide all that follows.
  if (name === 'rp' && !partner) return
  if (ALLOWED_TAGS.includes(name)) tag.written = source
  else {
    tag.written = SEPARATORS.test(name) ? ' ' : ''
    if (!closes) note?.('tag', `<${name}>`)
  }
}

/** Whether a bare tag is only mentioned, and is not markup. In doubt it is text, which an author sees and can mend. */
function isMeantAsText(tag: Tag, next: Tag | undefined): boolean {
  const { name, closes, paragraph, partner, attributes, after, isContained } = tag
  if (closes) return paragraph !== null && name !== 'br'
  if (!ALLOWED_TAGS.includes(name)) return !partner || isInSentence(tag)
  if (PLAYERS.includes(name)) return next?.name !== 'source' || isBare(next)
  if (['br', 'hr', 'wbr'].includes(name)) return /\w/.test(attributes)
  if (VOID_TAGS.includes(name)) return name !== 'col' || !isContained
  if (partner) return false
  if (/\w/.test(attributes) && !/^\s+(open|reversed|nowrap|hidden)\s*$/i.test(attributes)) return true
  if (OPTIONAL_END.has(name)) return !isContained && isInSentence(tag)
  return paragraph !== null || readsAsProse(after)
}

/** A player that is never closed would hide all that follows it, so it ends after its sources. */
function closePlayers(tags: Tag[]): void {
  for (const [index, { name, closes, partner, written }] of tags.entries()) {
    if (!PLAYERS.includes(name) || closes || partner || !written) continue
    let last = index
    const isPart = (tag?: Tag): boolean => tag?.written !== undefined && PLAYER_PARTS.includes(tag.name)
    while (isPart(tags[last + 1]) && /^\s*(<|$)/.test(tags[last]?.after ?? '')) last += 1
    const end = tags[last]
    if (end) end.written += `</${name}>`
  }
}
