import { diff3MergeRegions, diffIndices, type IDiffIndicesResult } from 'node-diff3'
import { UNSPACED } from './diff-text'

/** One passage, as both sides found it and as each has it. */
export interface Sides {
  base: string
  ours: string
  theirs: string
}

/** Merged text, or an overlap. */
export type Part = string | Sides

type Hunk = IDiffIndicesResult<string>

const SEGMENTER = new Intl.Segmenter('en', { granularity: 'word' })
const IS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u')
const IS_WORD = /[\p{L}\p{N}]/u

const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}])`
const NUMERAL = '[〇一二三四五六七八九十百千万億]'
/** Matches at the places inside a time, a date, an address, a hyphenated word or a number in kanji. */
const INSIDE_WORD = new RegExp(
  String.raw`(?<=${LETTER}[-:/.@]{0,3})(?=[-:/.@]{0,3}${LETTER})|(?<=${NUMERAL})(?=${NUMERAL})`,
  'uy',
)

/** A sentence is rewritten if one side takes out this many words, and the two together more than half. */
const REWRITTEN_WORDS = 3
/** In any other passage, each side may add and remove this share of its words, since there words may be matched wrongly. */
const LIGHT_EDIT = 0.25
/** A change is near an overlap with at most this many words between them. */
const NEAR_WORDS = 1

/** Merges by word, and by character in scripts without spaces. A rewritten passage is one overlap, and never spliced. */
export function mergeWords(sides: Sides, { isSentence }: { isSentence: boolean }): Part[] {
  const words = Array.from(SEGMENTER.segment(sides.base), ({ segment }) => segment)
  const [base, ours, theirs] = [words.flatMap(tokensOfWord), tokensOf(sides.ours), tokensOf(sides.theirs)]
  const hunks = [diffIndices(base, ours), diffIndices(base, theirs)]
  const changes = hunks.map(changedTokens)
  const weigh = (places: number[]): number => countWords(places.map((place) => base[place] ?? ''))
  const length = countWords(base)
  if (!isSentence && changes.some(({ removed, added }) => weigh(removed) + countWords(added) > LIGHT_EDIT * length))
    return [sides]

  const cells = toWords(mergeTokens(base, ours, theirs, hunks), wordStarts(sides.base, words))
  const merged = cells.every(({ text }) => text !== null) && cells.map(({ text }) => text).join('')
  if (merged === sides.ours || merged === sides.theirs) return [merged]
  const isRewritten =
    changes.some(({ removed }) => weigh(removed) >= REWRITTEN_WORDS) &&
    weigh([...new Set(changes.flatMap(({ removed }) => removed))]) > length / 2
  return isRewritten ? [sides] : toParts(cells)
}

function tokensOf(text: string): string[] {
  return Array.from(SEGMENTER.segment(text), ({ segment }) => tokensOfWord(segment)).flat()
}

function tokensOfWord(word: string): string[] {
  return IS_UNSPACED.test(word) ? (word.match(/[^]\p{M}*/gu) ?? []) : [word]
}

/** Two characters of a script without spaces count as a word. */
function countWords(tokens: string[]): number {
  return tokens.reduce((sum, token) => sum + (IS_UNSPACED.test(token) ? 0.5 : IS_WORD.test(token) ? 1 : 0), 0)
}

/** The places of the tokens that a side removed, and the tokens that it added. */
function changedTokens(hunks: Hunk[]): { removed: number[]; added: string[] } {
  return {
    removed: hunks.flatMap(({ buffer1: [from, length] }) => Array.from({ length }, (_, index) => from + index)),
    added: hunks.flatMap(({ buffer2Content }) => buffer2Content),
  }
}

/** A short passage, and what it merges to. That is null for an overlap. */
interface Cell extends Sides {
  text: string | null
}

/** One cell for each unchanged token and each change. The library takes changes that touch for one, and so an overlap. */
function mergeTokens(base: string[], ours: string[], theirs: string[], hunks: Hunk[][]): Cell[] {
  // The library's regions give a change by one side without the tokens that it replaced, and a deletion not at all.
  const [ourHunks, theirHunks] = hunks.map((side) => new Map(side.map((hunk) => [hunk.buffer1[0], hunk])))
  const contested = new Map(
    diff3MergeRegions(ours, base, theirs).flatMap((region) =>
      region.stable ? [] : [[region.oStart, region] as const],
    ),
  )
  const cells: Cell[] = []
  for (let place = 0; place <= base.length; place++) {
    const [both, our, their] = [contested.get(place), ourHunks?.get(place), theirHunks?.get(place)]
    const old = both?.oContent ?? (our ?? their)?.buffer1Content
    if (old) {
      const [a, b] = [both?.aContent ?? our?.buffer2Content ?? old, both?.bContent ?? their?.buffer2Content ?? old]
      const text = (holds(a, b, old) ? a : holds(b, a, old) ? b : null)?.join('') ?? null
      cells.push({ base: old.join(''), ours: a.join(''), theirs: b.join(''), text })
      place += old.length
    }
    const same = base[place]
    if (same !== undefined) cells.push({ base: same, ours: same, theirs: same, text: same })
  }
  return cells
}

/** Whether one side has all of the other's change to some tokens. */
function holds(side: string[], other: string[], base: string[]): boolean {
  if (other.join('') === base.join('') || other.join('') === side.join('')) return true
  return endsInChange(side, other, base) || endsInChange(side.toReversed(), other.toReversed(), base.toReversed())
}

/** With no space between them, a number that both changed alike touches the word before it, which only one changed. */
function endsInChange(side: string[], other: string[], base: string[]): boolean {
  const [old, fresh] = [base.at(-1), other.at(-1)]
  if (!old || !fresh || base.length < 2 || !IS_WORD.test(fresh) || IS_UNSPACED.test(fresh)) return false
  return other.slice(0, -1).join('') === base.slice(0, -1).join('') && side.at(-1) === fresh && !side.includes(old)
}

function wordStarts(text: string, words: string[]): Set<number> {
  const starts = new Set([text.length])
  let offset = 0
  for (const word of words) {
    INSIDE_WORD.lastIndex = offset
    if (!INSIDE_WORD.test(text)) starts.add(offset)
    offset += word.length
  }
  return starts
}

/** Joins cells into whole words. A word that the two changed differently is an overlap, even if in different places. */
function toWords(tokens: Cell[], starts: Set<number>): Cell[] {
  const words: Cell[][] = []
  let offset = 0
  for (const token of tokens) {
    if (starts.has(offset)) words.push([token])
    else words.at(-1)?.push(token)
    offset += token.base.length
  }
  return words.map((cells) => {
    const sides = join(cells)
    const text = cells.every((cell) => cell.text !== null) && cells.map((cell) => cell.text).join('')
    return { ...sides, text: text === sides.ours || text === sides.theirs ? text : null }
  })
}

/**
 * A passage has one overlap at most. So that either side of it reads as it was written, it takes in the changes near it,
 * and all of them if each side made others.
 */
function toParts(cells: Cell[]): Part[] {
  const texts = cells.map(({ text }) => text ?? '')
  const isOpen = ({ text }: Cell): boolean => text === null
  if (!cells.some(isOpen)) return texts
  const isMixed = (['ours', 'theirs'] as const).every((side) =>
    cells.some((cell) => cell.ours !== cell.theirs && cell.text === cell[side]),
  )
  function reach(from: number, step: 1 | -1): number {
    let [edge, between] = [from, 0]
    for (
      let at = from + step, cell = cells[at];
      cell && (isMixed || between <= NEAR_WORDS);
      cell = cells[(at += step)]
    ) {
      if (cell.ours !== cell.theirs) [edge, between] = [at, 0]
      else if (IS_WORD.test(cell.ours)) between++
    }
    return edge
  }
  const [first, end] = [reach(cells.findIndex(isOpen), -1), reach(cells.findLastIndex(isOpen), 1) + 1]
  return [...texts.slice(0, first), join(cells.slice(first, end)), ...texts.slice(end)]
}

function join(cells: Sides[]): Sides {
  const of = (side: keyof Sides): string => cells.map((cell) => cell[side]).join('')
  return { base: of('base'), ours: of('ours'), theirs: of('theirs') }
}
