import { cutNear } from './cut-near'
import { findEdits, hasMoreSentencesThan, sentencesOf, type Edit } from './find-edits'
import { countEach } from './match-units'
import { mergeWords, type Part, type Sides } from './merge-words'

/** The longest passage that is merged word by word, and the most sentences that a text is split into. */
const LONGEST_BY_WORD = 2_000
const MOST_SENTENCES = 50_000
/** Past either, the changes of the two sides merge only if they are this many characters apart, or all close together. */
const FAR_APART = 100

/**
 * What one merge may spend on passages that both sides changed. Comparing words is quadratic at worst, so a passage
 * costs the square of its length, and 1 at least. Once it is spent, the rest of a text is one overlap.
 */
export const MERGE_ALLOWANCE = 500
const UNIT_LENGTH = 150

export interface Allowance {
  left: number
}

interface SideEdit extends Edit {
  side: 'ours' | 'theirs'
}

/** Edits that must be merged together, and the span of the base that they cover. */
interface Group {
  start: number
  end: number
  edits: SideEdit[]
}

/** Merges two edits of a text. Sentences that only one side changed are taken whole, and the others go by word. */
export function mergeText(sides: Sides, allowance: Allowance): Part[] {
  const { base, ours, theirs } = sides
  if (base === theirs || ours === theirs) return [ours]
  if (base === ours) return [theirs]
  if ([base, ours, theirs].some((text) => hasMoreSentencesThan(MOST_SENTENCES, text))) return mergeByEnds(sides)

  const edits = (['ours', 'theirs'] as const)
    .flatMap((side) => findEdits(base, sides[side]).map((edit) => ({ ...edit, side })))
    .sort((a, b) => a.start - b.start || a.end - b.end || rankOf(a, base) - rankOf(b, base))
  const groups = joinMoves(groupEdits(edits, base), base)

  const parts: Part[][] = []
  let done = 0
  for (const [index, group] of groups.entries()) {
    const passage = sidesOf(group, base)
    const plain = mergePlainly(passage, group)
    parts.push([base.slice(done, group.start)])
    if (plain === null && allowance.left <= 0) {
      const rest = joinGroups(groups.slice(index))
      return [...parts.flat(), sidesOf(rest, base), base.slice(rest.end)]
    }
    parts.push(plain === null ? mergePassage(passage, group, allowance) : [plain])
    done = group.end
  }
  return [...parts.flat(), base.slice(done)]
}

/** Orders insertions at one place: what continues a line comes before new lines, and those before what opens a line. */
function rankOf({ end, text }: Edit, base: string): number {
  const opensSentence = base.charAt(end).trim() !== ''
  if (opensSentence) return endsLine(text) ? 2 : 3
  return startsLine(text) ? 1 : 0
}

const startsLine = (text: string): boolean => text.slice(0, text.length - text.trimStart().length).includes('\n')
const endsLine = (text: string): boolean => text.slice(text.trimEnd().length).includes('\n')

function groupEdits(edits: SideEdit[], base: string): Group[] {
  const groups: Group[] = []
  for (const edit of edits) {
    const last = groups.at(-1)
    const other = last?.edits.slice(-2).findLast(({ side }) => side !== edit.side)
    if (last && (edit.start < last.end || (other && clash(other, edit, base)))) {
      last.edits.push(edit)
      last.end = Math.max(last.end, edit.end)
    } else groups.push({ start: edit.start, end: edit.end, edits: [edit] })
  }
  return groups
}

/** Whether two edits that share no text still cannot both be made. Changes to neighbouring sentences or lines can. */
function clash(first: Edit, second: Edit, base: string): boolean {
  if (first.inSentence || second.inSentence || base.slice(first.end, second.start).trim()) return false
  const added = new Set(sentencesOf(first.text))
  if (sentencesOf(second.text).some((sentence) => added.has(sentence))) return true
  if (first.end < second.start) return false
  if (first.start === second.end) return rankOf(first, base) === rankOf(second, base)
  const texts = [first, second].flatMap(({ start, end, text }) => [base.slice(start, end), text])
  return texts.some((text) => text && !startsLine(text) && !endsLine(text))
}

/**
 * If one side moved a sentence that the other changed or removed, all from its old place to its new one is one group.
 * The sentence would otherwise be there twice, or come back unseen.
 */
function joinMoves(groups: Group[], base: string): Group[] {
  const reaches = groups
    .flatMap(({ start, edits }) => {
      const places = edits.map(({ movedTo }) => movedTo)
      if (new Set(edits.map(({ side }) => side)).size === 1 || new Set(places).size === 1) return []
      return places.flatMap((to) => (to === undefined ? [] : { from: Math.min(start, to), to: Math.max(start, to) }))
    })
    .sort((a, b) => a.from - b.from)
  if (reaches.length === 0) return groups

  const joined: Group[][] = []
  let [next, until] = [0, -1]
  for (const group of groups) {
    if (group.start <= until) joined.at(-1)?.push(group)
    else joined.push([group])
    // A place may lie in the space just after the edit that adds the sentence.
    const end = base.length - base.slice(group.end).trimStart().length
    for (let reach = reaches[next]; reach && reach.from <= end; reach = reaches[++next])
      until = Math.max(until, base.length - base.slice(reach.to).trimStart().length)
  }
  return joined.map(joinGroups)
}

function joinGroups(groups: Group[]): Group {
  return { start: groups[0]?.start ?? 0, end: groups.at(-1)?.end ?? 0, edits: groups.flatMap(({ edits }) => edits) }
}

function sidesOf({ start, end, edits }: Group, base: string): Sides {
  function textOf(side: SideEdit['side']): string {
    const own = edits.filter((edit) => edit.side === side)
    const pieces = own.map((edit, index) => base.slice(own[index - 1]?.end ?? start, edit.start) + edit.text)
    return pieces.join('') + base.slice(own.at(-1)?.end ?? start, end)
  }
  return { base: base.slice(start, end), ours: textOf('ours'), theirs: textOf('theirs') }
}

/** The merge of a passage whose words need no comparing, or else null. */
function mergePlainly(passage: Sides, { start, edits }: Group): string | null {
  const { base, ours, theirs } = passage
  if (theirs === base || theirs === ours) return ours
  if (ours === base) return theirs
  if (edits.every(({ text }) => !text)) return ''
  if (edits.every(({ inSentence }) => inSentence)) return null

  /** Whether a text has every sentence that a side wrote, and none that it replaced. A plain removal cannot be told so. */
  function hasEditsOf(side: SideEdit['side'], text: string): boolean {
    const [has, wanted] = [countEach(sentencesOf(text)), countEach(sentencesOf(passage[side]))]
    const lead = (sentence: string): number => (has.get(sentence) ?? 0) - (wanted.get(sentence) ?? 0)
    return edits
      .filter((edit) => edit.side === side)
      .every((edit) => {
        const [old, written] = [sentencesOf(base.slice(edit.start - start, edit.end - start)), sentencesOf(edit.text)]
        const replaces = written.length >= Math.max(1, old.length) && edit.movedTo === undefined
        return replaces && written.every((each) => lead(each) >= 0) && old.every((each) => lead(each) <= 0)
      })
  }
  return hasEditsOf('theirs', ours) ? ours : hasEditsOf('ours', theirs) ? theirs : null
}

function mergePassage(passage: Sides, { edits }: Group, allowance: Allowance): Part[] {
  const length = Math.max(passage.base.length, passage.ours.length, passage.theirs.length)
  allowance.left -= Math.max(1, (Math.min(length, LONGEST_BY_WORD) / UNIT_LENGTH) ** 2)
  if (edits.some(({ movedTo }) => movedTo !== undefined)) return [passage]
  const isSentence = edits.every(({ inSentence }) => inSentence)
  if (length <= LONGEST_BY_WORD) return mergeWords(passage, { isSentence })
  return isSentence ? mergeByEnds(passage) : [passage]
}

/** Takes each side's change to reach from its first difference to its last. */
function mergeByEnds(passage: Sides): Part[] {
  const { base } = passage
  const [first, second] = [changedPart(base, passage.ours), changedPart(base, passage.theirs)].sort(
    (a, b) => a.start - b.start,
  ) as [Edit, Edit]
  if (first.end + FAR_APART <= second.start)
    return [
      base.slice(0, first.start),
      first.text,
      base.slice(first.end, second.start),
      second.text,
      base.slice(second.end),
    ]

  const head = cutNear(base, first.start - FAR_APART)
  const tail = base.length - cutNear(base, Math.max(first.end, second.end) + FAR_APART)
  const middle = (text: string): string => text.slice(head, text.length - tail)
  const sides = { base: middle(base), ours: middle(passage.ours), theirs: middle(passage.theirs) }
  const isShort = Object.values(sides).every((text) => text.length <= LONGEST_BY_WORD)
  return [
    base.slice(0, head),
    ...(isShort ? mergeWords(sides, { isSentence: false }) : [sides]),
    base.slice(base.length - tail),
  ]
}

function changedPart(base: string, side: string): Edit {
  const shortest = Math.min(base.length, side.length)
  let [head, tail] = [0, 0]
  while (head < shortest && base[head] === side[head]) head++
  while (head + tail < shortest && base[base.length - 1 - tail] === side[side.length - 1 - tail]) tail++
  return { start: head, end: base.length - tail, text: side.slice(head, side.length - tail), inSentence: true }
}
