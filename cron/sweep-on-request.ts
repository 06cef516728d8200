import { failureOf } from '@/lib/platform/failure'
import { log } from '@/lib/platform/log'
import type { Runtime, SweepAnswer } from '@/lib/platform/runtime'
import type { Tally } from './job'
import { untilShutdown } from './shutdown'
import type { SweepOptions } from './sweep'

/** Sweeps for a cron call. `answer` is the outcome of what is due, and the sweep goes on for the coming slots until `ended`. */
export function sweepForCall(runtime: Runtime): { answer: Promise<SweepAnswer>; ended: Promise<unknown> } {
  let ended: Promise<unknown> = Promise.resolve()
  const answer = new Promise<SweepAnswer>((resolve, reject) => {
    const whole = startSweep(runtime, { kind: 'call', onCaughtUp: resolve })
    whole.then(resolve, reject)
    ended = whole.catch(logFailure)
  })
  return { answer: answer.catch((error: unknown) => ({ failure: failureOf(error) })), ended }
}

export function sweepForWake(runtime: Runtime): Promise<unknown> {
  return startSweep(runtime, { kind: 'wake' }).catch(logFailure)
}

/** The sweep is imported late, because a server under a launcher never runs it. */
function startSweep(runtime: Runtime, options: Omit<SweepOptions, 'signal'>): Promise<Tally> {
  return untilShutdown(async (signal) => (await import('./sweep')).sweep(runtime, { ...options, signal }))
}

function logFailure(err: unknown): void {
  log.error({ err }, 'sweep failed')
}
