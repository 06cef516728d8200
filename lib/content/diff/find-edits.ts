import { countEach, matchUnits, type Match } from './match-units'
import { pairSentences } from './pair-sentences'

const LINE_END = /\n\s*/g
/** The number of a list's item ends no sentence. */
const SENTENCE_END = /\n\s*|(?<!^ {0,8}\d{1,9})[.!?…؟।]["'”’)\]*_]{0,4}(?=\s)|[。！？]{1,4}[」』）”]{0,4}/gm

/** A shorter sentence may well be removed here and written there by chance. */
const SHORTEST_MOVED = 12

/** A part of a text, from `start` up to `end`. */
export interface Span {
  start: number
  end: number
  text: string
}

/** A span of the base, with the text that takes its place. */
export interface Edit extends Span {
  /** It turns one sentence into another. Otherwise it adds, removes or replaces whole ones, or the space between them. */
  inSentence: boolean
  /** If it removes a sentence that is added elsewhere: that place in the base. */
  movedTo?: number
}

/** A span of the base, and the one of the other text that stands for it. */
type Stretch = [before: Span, after: Span]

/** What one side did to the base, in order. Compares lines, and then the sentences of the lines that differ. */
export function findEdits(base: string, side: string): Edit[] {
  const whole = (text: string): Span => ({ start: 0, end: text.length, text })
  const stretches = differing([whole(base), whole(side)], LINE_END).flatMap((each) => differing(each, SENTENCE_END))
  const moves = findMoves(stretches)
  return stretches.flatMap((stretch) => editsIn(stretch, moves))
}

export function hasMoreSentencesThan(most: number, text: string): boolean {
  const ends = text.matchAll(SENTENCE_END)
  for (let count = 0; count <= most; count++) if (ends.next().done) return false
  return true
}

export function sentencesOf(text: string): string[] {
  return textsOf(split({ start: 0, end: text.length, text }, SENTENCE_END))
}

/** The lines or sentences of a span, without the space around them. */
function split({ start, text }: Span, ends: RegExp): Span[] {
  const cuts = [...Array.from(text.matchAll(ends), (end) => end.index + end[0].length), text.length]
  return cuts.flatMap((cut, index) => {
    const padded = text.slice(cuts[index - 1] ?? 0, cut).trimStart()
    const [from, unit] = [start + cut - padded.length, padded.trimEnd()]
    return unit ? { start: from, end: from + unit.length, text: unit } : []
  })
}

function differing(stretch: Stretch, ends: RegExp): Stretch[] {
  const units = [split(stretch[0], ends), split(stretch[1], ends)] as const
  return between(stretch, units, matchUnits(textsOf(units[0]), textsOf(units[1])))
}

/** The parts of a stretch that lie between its matched units, and differ. */
function between(stretch: Stretch, units: readonly [Span[], Span[]], matches: Match[]): Stretch[] {
  function gap(side: 0 | 1, index: number): Span {
    const whole = stretch[side]
    const start = units[side][matches[index - 1]?.[side] ?? -1]?.end ?? whole.start
    const end = units[side][matches[index]?.[side] ?? -1]?.start ?? whole.end
    return { start, end, text: whole.text.slice(start - whole.start, end - whole.start) }
  }
  const gaps: Stretch[] = []
  for (let index = 0; index <= matches.length; index++) {
    const [before, after] = [gap(0, index), gap(1, index)]
    if (before.text !== after.text) gaps.push([before, after])
  }
  return gaps
}

/** The sentences that are removed in one place and added in another, each with the place in the base where it is added. */
function findMoves(stretches: Stretch[]): Map<string, number> {
  const removed = countEach(stretches.flatMap(([before]) => sentencesOf(before.text)))
  const added = stretches.flatMap(([before, after]) => sentencesOf(after.text).map((text) => ({ text, before })))
  const counts = countEach(textsOf(added))
  const moved = added.filter(
    ({ text }) => text.length >= SHORTEST_MOVED && removed.get(text) === 1 && counts.get(text) === 1,
  )
  return new Map(moved.map(({ text, before }) => [text, Math.floor((before.start + before.end) / 2)]))
}

function editsIn(stretch: Stretch, moves: Map<string, number>): Edit[] {
  const staying = (span: Span): Span[] => split(span, SENTENCE_END).filter(({ text }) => !moves.has(text))
  const units = [staying(stretch[0]), staying(stretch[1])] as const
  const pairs = pairSentences(textsOf(units[0]), textsOf(units[1]))
  const inSentences = pairs.flatMap(([i, j]): Edit[] => {
    const [before, { text }] = [units[0][i] as Span, units[1][j] as Span]
    return before.text === text ? [] : [{ ...before, text, inSentence: true }]
  })
  const others = between(stretch, units, pairs).map(([before, after]): Edit => {
    const movedTo = moves.size > 0 ? sentencesOf(before.text).find((text) => moves.has(text)) : undefined
    return { ...withoutCommonSpace(before, after.text), inSentence: false, movedTo: moves.get(movedTo ?? '') }
  })
  return [...inSentences, ...others].sort((a, b) => a.start - b.start || a.end - b.end)
}

function withoutCommonSpace({ start, end, text: old }: Span, text: string): Span {
  const shortest = Math.min(old.length, text.length)
  const isCommon = (index: number): boolean => old.at(index) === text.at(index) && old.at(index)?.trim() === ''
  let [head, tail] = [0, 0]
  while (head < shortest && isCommon(head)) head++
  while (head + tail < shortest && isCommon(-1 - tail)) tail++
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) }
}

function textsOf(units: { text: string }[]): string[] {
  return units.map(({ text }) => text)
}
