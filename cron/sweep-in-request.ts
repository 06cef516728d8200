import { after } from 'next/server'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import type { Tally } from './job'
import { untilShutdown } from './shutdown'
import { sweep } from './sweep'

/** Gives the outcome of what is due, and keeps the request alive after its answer for the coming slots. */
export function sweepForCall(runtime: Runtime): Promise<Tally> {
  return new Promise((resolve, reject) => {
    const whole = untilShutdown((signal) => sweep(runtime, { kind: 'call', signal, onCaughtUp: resolve }))
    whole.then(resolve, reject)
    after(whole.catch(logFailure))
  })
}

/** Starts a sweep after the answer to a retry or, on Vercel, to a request that armed a slot which cron may reach too late. */
export function sweepWaker(runtime: Runtime): NonNullable<Runtime['wakeSweep']> {
  const { onVercel, isVercelPreview, lookaheadSeconds } = runtime.settings
  // This machine's clock will do for a hint. The sweep asks the database what is due.
  const isNear = (instant: Date): boolean => instant.getTime() < Date.now() + lookaheadSeconds * 1000

  return (cause) => {
    if (isVercelPreview) return
    if (cause !== 'retry' && !(onVercel && isNear(cause.armedFor))) return
    after(() => untilShutdown((signal) => sweep(runtime, { kind: 'wake', signal })).catch(logFailure))
  }
}

function logFailure(err: unknown): void {
  log.error({ err }, 'sweep failed')
}
