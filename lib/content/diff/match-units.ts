import { diffIndices } from 'node-diff3'

/**
 * The library's time grows with the pairs of equal units, which in a repetitive text is the square of its length. It
 * is only given lists that have at most this many pairs for each unit.
 */
const PAIRS_PER_UNIT = 16

/** A place in the old list, and the place of the same unit in the new one. */
export type Match = [before: number, after: number]

/** Finds the lines or sentences that two lists share, in order, in time that is about linear. It may miss repeated ones. */
export function matchUnits(before: string[], after: string[], byUnique = true): Match[] {
  const shortest = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shortest && before[head] === after[head]) head++
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const [a, b] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)]
  return [
    ...run(0, 0, head),
    ...shifted(matchMiddle(a, b, byUnique), head, head),
    ...run(before.length - tail, after.length - tail, tail),
  ]
}

function matchMiddle(before: string[], after: string[], byUnique: boolean): Match[] {
  if (before.length === 0 || after.length === 0) return []
  const counts = countEach(after)
  const pairs = before.reduce((sum, unit) => sum + (counts.get(unit) ?? 0), 0)
  const isCheap = pairs <= PAIRS_PER_UNIT * (before.length + after.length)
  const found = isCheap ? longestCommon(before, after) : byUnique ? matchAroundUnique(before, after, counts) : []
  if (before.length !== after.length) return found
  // Among repeated units an edit could also be read as an insertion here and a deletion there. In place is likelier.
  const inPlace = run(0, 0, before.length).filter(([index]) => before[index] === after[index])
  return inPlace.length >= found.length ? inPlace : found
}

function longestCommon(before: string[], after: string[]): Match[] {
  let [i, j] = [0, 0]
  const runs = diffIndices(before, after).map(({ buffer1: [from, removed], buffer2: [to, added] }) => {
    const common = run(i, j, from - i)
    ;[i, j] = [from + removed, to + added]
    return common
  })
  return [...runs.flat(), ...run(i, j, before.length - i)]
}

/** Matches the units that each list has once, and then what lies between those. */
function matchAroundUnique(before: string[], after: string[], inAfter: Map<string, number>): Match[] {
  const inBefore = countEach(before)
  const isUnique = (unit: string): boolean => inBefore.get(unit) === 1 && inAfter.get(unit) === 1
  const [from, to] = [before, after].map((units) => units.flatMap((unit, index) => (isUnique(unit) ? index : [])))
  const anchors = longestCommon(before.filter(isUnique), after.filter(isUnique))
  const ends = [...anchors.map(([a, b]) => [from?.[a], to?.[b]] as Match), [before.length, after.length] as Match]
  return ends.flatMap(([a, b], index): Match[] => {
    const [i, j] = (ends[index - 1] ?? [-1, -1]).map((place) => place + 1) as Match
    const between = shifted(matchUnits(before.slice(i, a), after.slice(j, b), false), i, j)
    return index < anchors.length ? [...between, [a, b]] : between
  })
}

export function countEach(units: string[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const unit of units) counts.set(unit, (counts.get(unit) ?? 0) + 1)
  return counts
}

function run(before: number, after: number, length: number): Match[] {
  return Array.from({ length }, (_, index) => [before + index, after + index])
}

function shifted(matches: Match[], before: number, after: number): Match[] {
  return matches.map(([a, b]) => [a + before, b + after])
}
