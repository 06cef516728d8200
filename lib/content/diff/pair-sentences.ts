import { UNSPACED } from './diff-text'
import type { Match } from './match-units'

const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}]){1,200}`, 'gu')

/** An edited sentence still has this share of its words. */
const LEAST_KEPT = 0.4
/** How much further a sentence is looked for than insertions and deletions could have shifted it. */
const SLACK = 4
/** With more comparisons than this for each sentence, or more sentences, a passage counts as replaced whole. */
const COMPARISONS_PER_SENTENCE = 32
const MOST_SENTENCES = 20_000

/**
 * Tells which sentences of a changed passage became which. Lines such as those of a price list differ in few words, so
 * a sentence that could as well have become another is left unpaired.
 */
export function pairSentences(before: string[], after: string[]): Match[] {
  const [m, n] = [before.length, after.length]
  if (m === 1 && n === 1) return [[0, 0]]
  const comparisons = Math.min(m, n) * Math.min(Math.max(m, n), Math.abs(m - n) + 2 * SLACK + 1)
  if (comparisons === 0 || m + n > MOST_SENTENCES || comparisons > COMPARISONS_PER_SENTENCE * (m + n)) return []

  const [old, next] = [before.map(wordsOf), after.map(wordsOf)]
  if (m === n && old.every((words, i) => isClosestInPlace(words, next, i))) return old.map((_, i) => [i, i])
  const pairs: Match[] = []
  for (const [i, words] of old.entries()) {
    const j = closest(words, next, i, n - m)
    if (j === null || j <= (pairs.at(-1)?.[1] ?? -1)) continue
    const found = next[j] as Set<string>
    if (shared(words, found).length >= LEAST_KEPT * words.size && closest(found, old, j, m - n) === i)
      pairs.push([i, j])
  }
  return pairs
}

function isClosestInPlace(words: Set<string>, candidates: Set<string>[], place: number): boolean {
  const kept = shared(words, candidates[place] as Set<string>).length
  const near = candidates.slice(Math.max(0, place - SLACK), place + SLACK + 1)
  return kept >= LEAST_KEPT * words.size && near.every((other) => shared(words, other).length <= kept)
}

/** The candidate near `place` that has the most of these words. Null if a close second has as many, or any that it lacks. */
function closest(words: Set<string>, candidates: Set<string>[], place: number, shift: number): number | null {
  const first = Math.max(0, place + Math.min(0, shift) - SLACK)
  const [best, ...others] = candidates
    .slice(first, place + Math.max(0, shift) + SLACK + 1)
    .map((all, index) => ({ place: first + index, all, common: shared(words, all) }))
    .sort((a, b) => b.common.length - a.common.length)
  if (!best?.common.length) return null
  const isRival = ({ common }: typeof best): boolean =>
    common.length === best.common.length ||
    (2 * common.length >= best.common.length && common.some((word) => !best.all.has(word)))
  return others.some(isRival) ? null : best.place
}

function wordsOf(sentence: string): Set<string> {
  return new Set(sentence.toLowerCase().match(WORD))
}

function shared(a: Set<string>, b: Set<string>): string[] {
  return a.size > b.size ? shared(b, a) : [...a].filter((word) => b.has(word))
}
