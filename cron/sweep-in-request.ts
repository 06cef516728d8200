import { after } from 'next/server'
import type { Runtime, SweepAnswer } from '@/lib/platform/runtime'
import { sweepForCall } from './sweep-on-request'

/** Sweeps for a call in the request's own process, and keeps the request alive after its answer for the coming slots. */
export function sweepInRequest(runtime: Runtime): Promise<SweepAnswer> {
  const { answer, ended } = sweepForCall(runtime)
  after(ended)
  return answer
}

/** Calls `wake` after the answer to a retry or, on Vercel, to a request that armed a slot which cron may reach too late. */
export function sweepWaker({ settings }: Runtime, wake: () => unknown): NonNullable<Runtime['wakeSweep']> {
  const { onVercel, isVercelPreview, lookaheadSeconds } = settings
  // This machine's clock will do for a hint. The sweep asks the database what is due.
  const isNear = (instant: Date): boolean => instant.getTime() < Date.now() + lookaheadSeconds * 1000

  return (cause) => {
    if (isVercelPreview) return
    if (cause === 'retry' || (onVercel && isNear(cause.armedFor))) after(wake)
  }
}
