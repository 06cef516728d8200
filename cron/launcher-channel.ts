/** Under a launcher the sweep runs in the launcher's process, and the server passes calls and wakes to it over IPC. */
import type { Runtime, SweepAnswer } from '@/lib/platform/runtime'
import { sweepForCall, sweepForWake } from './sweep-on-request'

export type SweepRequest = { type: 'call'; id: number } | { type: 'wake' }

export interface SweepReply {
  id: number
  answer: SweepAnswer
}

const LAUNCHER_GONE: SweepAnswer = {
  failure: { code: 'UNAVAILABLE', message: 'This server is stopping. Try again in a moment.', retryAfterSeconds: 5 },
}

/** The launcher's side. */
export function answerServer(runtime: Runtime, request: SweepRequest, reply: (message: SweepReply) => void): void {
  if (request.type === 'wake') void sweepForWake(runtime)
  else void sweepForCall(runtime).answer.then((answer) => reply({ id: request.id, answer }))
}

/** The server's side. */
export function openLauncherChannel(): { call: () => Promise<SweepAnswer>; wake: () => void } {
  const waiting = new Map<number, (answer: SweepAnswer) => void>()
  let lastId = 0

  function settle({ id, answer }: SweepReply): void {
    waiting.get(id)?.(answer)
    waiting.delete(id)
  }
  function send(request: SweepRequest): void {
    process.send?.(request, (error: Error | null) => {
      if (error && request.type === 'call') settle({ id: request.id, answer: LAUNCHER_GONE })
    })
  }
  process.on('message', (reply) => settle(reply as SweepReply))
  process.on('disconnect', () => waiting.forEach((_, id) => settle({ id, answer: LAUNCHER_GONE })))

  return {
    call: () =>
      new Promise((resolve) => {
        waiting.set((lastId += 1), resolve)
        send({ type: 'call', id: lastId })
      }),
    wake: () => send({ type: 'wake' }),
  }
}
