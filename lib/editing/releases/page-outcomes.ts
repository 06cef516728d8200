/** What work on many of a release's pages came to. */
export interface PageOutcomes {
  done: number
  skipped: number
  /** Why the first of those were skipped. */
  reasons: { documentId: string; title: string; reason: string }[]
}
