/** One way in which a row can be an earlier one again. */
export interface Likeness<Traits> {
  /** What the two have in common. Undefined where this way does not apply. */
  key: (traits: Traits) => string | undefined
  fits?: (earlier: Traits, row: Traits) => boolean
}

/** So that thousands of namesakes, none of which fits, take no time by their square. */
const TRIED = 20

/** Pairs rows with earlier ones, each at most once, by the first likeness that holds. Gives the pairs by row. */
export function pairOff<Traits, Row extends Traits, Earlier extends Traits>(
  rows: Row[],
  earlier: Earlier[],
  likenesses: Likeness<Traits>[],
): Map<Row, Earlier> {
  const pairs = new Map<Row, Earlier>()
  const left = new Set(earlier.toReversed())
  for (const { key, fits = () => true } of likenesses) {
    if (left.size === 0) break
    const byKey = new Map<string | undefined, Earlier[]>()
    for (const each of left) if (!byKey.get(key(each))?.push(each)) byKey.set(key(each), [each])
    byKey.delete(undefined)

    for (const row of rows.filter((each) => !pairs.has(each))) {
      const candidates = byKey.get(key(row)) ?? []
      const found = candidates.slice(-TRIED).findLast((each) => fits(each, row))
      if (!found) continue
      candidates.splice(candidates.lastIndexOf(found), 1)
      left.delete(found)
      pairs.set(row, found)
    }
  }
  return pairs
}
