import { setTimeout } from 'node:timers/promises'

const POLL_MS = 200

/** Polls `ask`, and gives its first truthy answer, or its last answer once `patienceMs` has passed. */
export async function waitUntil<Answer>(
  ask: () => Promise<Answer>,
  patienceMs: number,
  stop: AbortSignal,
): Promise<Answer> {
  const deadline = performance.now() + patienceMs
  for (;;) {
    const answer = await ask()
    if (answer || performance.now() > deadline) return answer
    await setTimeout(POLL_MS, undefined, { signal: stop })
  }
}
