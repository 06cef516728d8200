/** The most pages in one statement, which keeps the server's and PostgreSQL's memory flat however large the cohort. */
export const PAGES_PER_STATEMENT = 5_000

export function* batches<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size)
}

/** About the most text in one statement of a long write. The embedded database can give way to a slot only between two. */
const CHARACTERS_PER_STATEMENT = 256 * 1024

/** An item's rows and index entries take about as long to write as this much text. */
const CHARACTERS_PER_ITEM = 1024

/** Batches that each fit a statement, given the length of each item's text. A longer item goes alone. */
export function* batchesOfText<Item>(items: readonly Item[], lengthOf: (item: Item) => number): Generator<Item[]> {
  let [start, length] = [0, 0]
  for (const [index, item] of items.entries()) {
    const own = lengthOf(item) + CHARACTERS_PER_ITEM
    if (index > start && length + own > CHARACTERS_PER_STATEMENT) {
      yield items.slice(start, index)
      ;[start, length] = [index, 0]
    }
    length += own
  }
  if (start < items.length) yield items.slice(start)
}
