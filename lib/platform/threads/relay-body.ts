import { once } from 'node:events'
import { Writable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { LIMITS } from '@/lib/platform/limits'
import { log } from '@/lib/platform/log'

/** The most that crosses between threads at once. Smaller chunks are joined while the last piece is on its way. */
const PIECE_BYTES = 256 * 1024

export interface BodyHost {
  /** Resolves when there is room for more. */
  write: (piece: Uint8Array) => Promise<void>
  /** Resolves if the reader gives up. */
  cancelled: () => Promise<void>
}

interface ReceivedBody extends BodyHost {
  stream: ReadableStream<Uint8Array>
  end: () => void
  fail: (error: unknown) => void
}

/** The request thread's end of a body, which runs at most `aheadBytes` ahead of its reader. */
export function receiveBody(aheadBytes: number): ReceivedBody {
  let controller: ReadableStreamDefaultController<Uint8Array>
  let [isOpen, resume, onCancel] = [true, (): void => {}, (): void => {}]
  const cancelled = new Promise<void>((resolve) => (onCancel = resolve))
  const cancel = (): void => {
    isOpen = false
    resume()
    onCancel()
  }
  const fail = (error: unknown): void => {
    if (isOpen) controller.error(error)
    cancel()
  }
  const giveUp = (): void => {
    log.warn('a download was ended, since nothing of it was being read')
    fail(new Error('The download stalled.'))
  }
  const stream = new ReadableStream<Uint8Array>(
    { start: (given) => void (controller = given), pull: () => resume(), cancel },
    { highWaterMark: aheadBytes, size: (piece) => piece.length },
  )

  return {
    stream,
    fail,
    end: () => (isOpen ? controller.close() : undefined),
    cancelled: () => cancelled,
    async write(piece) {
      if (isOpen) controller.enqueue(piece)
      if (!isOpen || (controller.desiredSize ?? 0) > 0) return
      // A reader that has stopped would otherwise keep a thread for good.
      const timer = setTimeout(giveUp, LIMITS.stalledDownloadSeconds * 1000).unref()
      await new Promise<void>((resolve) => (resume = resolve))
      clearTimeout(timer)
    },
  }
}

/** Sends a body to `receiveBody`. If its reader gives up, this cancels the body and waits for that to finish. */
export async function sendBody(body: ReadableStream<Uint8Array>, host: BodyHost): Promise<void> {
  async function send(chunks: Buffer[]): Promise<void> {
    const bytes = Buffer.concat(chunks)
    // Each piece is a copy, since a view would take all of its buffer across.
    for (let at = 0; at < bytes.length; at += PIECE_BYTES)
      await host.write(new Uint8Array(bytes.subarray(at, at + PIECE_BYTES)))
  }
  const pieces = new Writable({
    highWaterMark: PIECE_BYTES,
    writev: (chunks, done) => void send(chunks.map(({ chunk }) => chunk as Buffer)).then(() => done(), done),
  })

  const reader = body.getReader()
  let cancelling: Promise<unknown> | undefined
  void host.cancelled().then(() => void (cancelling = Promise.allSettled([reader.cancel()])))
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (!pieces.write(next.value)) await once(pieces, 'drain')
  }
  await finished(pieces.end())
  await cancelling
}
