/** One way to recognise a row as an earlier one. */
export interface PairingRule<Compared> {
  /** What both rows must share. Undefined where the rule does not apply. */
  key: (row: Compared) => string | undefined
  fits?: (earlier: Compared, row: Compared) => boolean
}

/** Candidates tried for each row, so that thousands with one key, none of which fits, do not take quadratic time. */
const MAX_CANDIDATES = 20

/** Pairs rows with earlier ones, each at most once, by the first rule that holds. Gives the pairs by row. */
export function pairByRules<Compared, Row extends Compared, Earlier extends Compared>(
  rows: Row[],
  earlier: Earlier[],
  rules: PairingRule<Compared>[],
): Map<Row, Earlier> {
  const pairs = new Map<Row, Earlier>()
  const left = new Set(earlier.toReversed())
  for (const { key, fits = () => true } of rules) {
    if (left.size === 0) break
    const byKey = new Map<string | undefined, Earlier[]>()
    for (const each of left) if (!byKey.get(key(each))?.push(each)) byKey.set(key(each), [each])
    byKey.delete(undefined)

    for (const row of rows.filter((each) => !pairs.has(each))) {
      const candidates = byKey.get(key(row)) ?? []
      const found = candidates.slice(-MAX_CANDIDATES).findLast((each) => fits(each, row))
      if (!found) continue
      candidates.splice(candidates.lastIndexOf(found), 1)
      left.delete(found)
      pairs.set(row, found)
    }
  }
  return pairs
}
