const QUICK_DELAYS_MS = [250, 1_000]
const LONGEST_DELAY_MINUTES = 15

/** One try at publishing a cohort. */
export interface Attempt {
  deploymentId: string
  /** From 1. */
  number: number
  /** No page of the cohort is due later than this. */
  instant: Date
}

/** Three attempts in quick succession, then one after 1, 2, 4, 8 and every 15 minutes. */
export function retryDelayMs(attempts: number): number {
  const minutes = Math.min(2 ** (attempts - QUICK_DELAYS_MS.length - 1), LONGEST_DELAY_MINUTES)
  return QUICK_DELAYS_MS[attempts - 1] ?? minutes * 60_000
}

/** Whether this many failed attempts have used up the quick ones, so that people are told. */
export function countsAsFailed(attempts: number): boolean {
  return attempts > QUICK_DELAYS_MS.length
}
