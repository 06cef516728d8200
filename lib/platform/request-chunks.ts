import { log } from './log'
import { Refusal } from './refusal'
import { megabytes } from './words'

/** A request's body, refused once it passes a limit. It counts as it reads, because a chunked body states no length. */
export async function* chunksOf({ body, headers }: Request, limit: number): AsyncGenerator<Uint8Array> {
  if (!body) return
  const reader = body.getReader()
  try {
    for (let size = Number(headers.get('content-length')) > limit ? Infinity : 0; size <= limit;) {
      const { done, value } = await reader.read().catch(() => {
        throw new Refusal('VALIDATION', 'The request ended before its body did. Send it again.')
      })
      if (done) return
      size += value.byteLength
      yield value
    }
    throw new Refusal('TOO_LARGE', `A request holds at most ${megabytes(limit)}. Send it in parts.`)
  } finally {
    // What is left is discarded. Cancelling would reset the connection, and the caller would never read the refusal.
    reader.releaseLock()
    body.pipeTo(new WritableStream()).catch((err: unknown) => log.debug({ err }, 'request abandoned'))
  }
}
