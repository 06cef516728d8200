import { setImmediate } from 'node:timers/promises'

const LONGEST_RUN_MS = 5

let lastYieldAt = 0

/** Await this in a long computation. The ticker and readers share the process, and must not wait for the end of it. */
export async function yieldToEventLoop(): Promise<void> {
  if (performance.now() - lastYieldAt < LONGEST_RUN_MS) return
  await setImmediate()
  lastYieldAt = performance.now()
}
