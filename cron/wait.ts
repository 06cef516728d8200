import { setTimeout as sleep } from 'node:timers/promises'

/** How often a sweep looks for new work, and so how soon it notices a slot that any instance has armed. */
export const POLL_MS = 500

/** A stopping server still publishes a slot that is this near, or is written already, rather than make it late. */
const FINISH_WITHIN_MS = 5_000

/**
 * Waits without a connection until `leadMs` before a moment on `performance.now()`'s clock. The lead may change meanwhile.
 * Throws if the server is stopping and the moment is too far off to wait for.
 */
export async function sleepUntil(moment: number, leadMs: () => number, signal: AbortSignal): Promise<void> {
  for (let left = moment - performance.now(); left > leadMs(); left = moment - performance.now()) {
    if (left > FINISH_WITHIN_MS) signal.throwIfAborted()
    await sleep(Math.min(left - leadMs(), POLL_MS))
  }
}

/** Waits for a while, or until the signal. */
export function sleepUnlessAborted(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch((error: unknown) => {
    if (!signal.aborted) throw error
  })
}
