import { setImmediate } from 'node:timers/promises'

const STRETCH_MS = 5

let lastBreath = 0

/** Await this in a long computation. The ticker and readers share the process, and must not wait for the end of it. */
export async function breathe(): Promise<void> {
  if (performance.now() - lastBreath < STRETCH_MS) return
  await setImmediate()
  lastBreath = performance.now()
}
