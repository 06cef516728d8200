import { setImmediate } from 'node:timers/promises'

const LONGEST_RUN_MS = 5

let lastYieldAt = 0

/**
 * Await this in a long computation. Where there is no pool of threads, as on Vercel, readers and the sweep then need not
 * wait for its end. In a thread, it lets the database's answers in.
 */
export async function yieldToEventLoop(): Promise<void> {
  if (performance.now() - lastYieldAt < LONGEST_RUN_MS) return
  await setImmediate()
  lastYieldAt = performance.now()
}
