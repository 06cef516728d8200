/** Statements of this size keep the server's and PostgreSQL's memory flat, however large the cohort or the selection. */
export const PAGES_PER_STATEMENT = 5_000

export function* batches<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size)
}
