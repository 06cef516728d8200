import { applyPatch, reversePatch, structuredPatch } from 'diff'
import { toContent, type Content } from '@/lib/content/documents/content'

/** The context of a hunk: two words on either side, with their spaces. */
const CONTEXT = 4
const PATIENCE_MS = 200
/** A change with more hunks is a rewrite, and is not carried over. Each hunk costs a search of the whole text. */
const MOST_HUNKS = 50

interface Carried {
  content: Content
  /** False if part of the change found no place, because the same words were changed there too. */
  whole: boolean
}

/** Applies the change from `before` to `after` to the version `onto`, except for the parts that it has already. */
export function carryOver(before: Content, after: Content, onto: Content): Carried {
  let whole = true
  function carry<Text extends string | null>(from: Text, to: Text, text: Text): Text {
    if (from === to || text === to) return text
    if (text === from) return to
    const carried = carryText(from ?? '', to ?? '', text ?? '')
    whole &&= carried.whole
    return (carried.text || text) as Text
  }

  const { path, byline, leadImage, locales } = toContent(onto)
  for (const [tag, to] of Object.entries(after.locales)) {
    const [from, text] = [before.locales[tag], locales[tag]]
    if (!text && !from) locales[tag] = to
    if (!text) continue
    locales[tag] = {
      title: carry(from?.title ?? '', to.title, text.title),
      summary: carry(from?.summary ?? null, to.summary, text.summary),
      body: carry(from?.body ?? '', to.body, text.body),
      fields: carryFields(from?.fields ?? {}, to.fields, text.fields),
    }
  }
  const content = {
    path,
    byline: carry(before.byline, after.byline, byline),
    leadImage: carry(before.leadImage, after.leadImage, leadImage),
    locales,
  }
  return { content, whole }

  function carryFields(...all: [Fields, Fields, Fields]): Fields {
    const [from, to, fields] = all.map((each) => JSON.stringify(each))
    if (fields === from) return all[1]
    whole &&= from === to || fields === to
    return all[2]
  }
}

type Fields = Content['locales'][string]['fields']

function carryText(from: string, to: string, text: string): { text: string; whole: boolean } {
  const fixed = asLines(to)
  const patch = structuredPatch('', '', asLines(from), fixed, '', '', { context: CONTEXT, timeout: PATIENCE_MS })
  if (!patch || patch.hunks.length > MOST_HUNKS) return { text, whole: false }

  let [lines, whole] = [asLines(text), true]
  for (const hunk of patch.hunks) {
    const part = { ...patch, hunks: [hunk] }
    const [applied, isThere] = [applyPatch(lines, part), applyPatch(lines, reversePatch(part)) !== false]
    // If the old wording occurred twice and the change kept one, that one must be kept here too.
    if (isThere && (!applied || applyPatch(fixed, part))) continue
    if (applied) lines = applied
    else whole = false
  }
  return { text: fromLines(lines), whole }
}

/**
 * Puts each word and space on its own line, since patches work on lines. The first and last lines anchor changes at the
 * ends.
 */
function asLines(text: string): string {
  return ['0', ...text.split(/(\s+)/).map((part) => JSON.stringify(part)), '1', ''].join('\n')
}

function fromLines(lines: string): string {
  return (JSON.parse(`[${lines.split('\n').slice(1, -2).join()}]`) as string[]).join('')
}
