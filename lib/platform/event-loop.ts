import { setImmediate } from 'node:timers/promises'

const LONGEST_RUN_MS = 5

let lastYieldAt = 0

/** Await this in a long computation, so that the ticker and readers, which share the process, need not wait for its end. */
export async function yieldToEventLoop(): Promise<void> {
  if (performance.now() - lastYieldAt < LONGEST_RUN_MS) return
  await setImmediate()
  lastYieldAt = performance.now()
}
