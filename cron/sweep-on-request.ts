import { failureOf } from '@/lib/platform/failure'
import { log } from '@/lib/platform/log'
import type { Runtime, SweepAnswer } from '@/lib/platform/runtime'
import { untilShutdown } from './shutdown'
import { sweep } from './sweep'

/** Sweeps for a cron call. `answer` is the outcome of what is due, and the sweep goes on for the coming slots until `ended`. */
export function sweepForCall(runtime: Runtime): { answer: Promise<SweepAnswer>; ended: Promise<unknown> } {
  let ended: Promise<unknown> = Promise.resolve()
  const answer = new Promise<SweepAnswer>((resolve, reject) => {
    const whole = untilShutdown((signal) => sweep(runtime, { kind: 'call', signal, onCaughtUp: resolve }))
    whole.then(resolve, reject)
    ended = whole.catch(logFailure)
  })
  return { answer: answer.catch((error: unknown) => ({ failure: failureOf(error) })), ended }
}

export function sweepForWake(runtime: Runtime): Promise<unknown> {
  return untilShutdown((signal) => sweep(runtime, { kind: 'wake', signal })).catch(logFailure)
}

function logFailure(err: unknown): void {
  log.error({ err }, 'sweep failed')
}
