/** The most pages in one statement, which keeps the server's and PostgreSQL's memory flat however large the cohort. */
export const PAGES_PER_STATEMENT = 5_000

export function* batches<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size)
}
