import { yieldToEventLoop } from './event-loop'
import { log } from './log'
import { Refusal } from './refusal'
import { formatBytes } from './words'

/** A body that asks for its next chunk only when the receiver has room for it. */
export function streamOf(chunks: Iterator<string> | AsyncIterator<string>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next()
      if (next.done) controller.close()
      else controller.enqueue(Buffer.from(next.value))
    },
  })
}

/** All of a stream's bytes. Node's own `buffer` goes through a Blob, whose memory the collector does not count. */
export async function bytesOf(stream: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  for await (const chunk of stream) chunks.push(chunk)
  return joinChunks(chunks)
}

/** Empties `chunks` into a buffer of its own, which can move to a thread. Other requests go on meanwhile. */
export async function joinChunks(chunks: Uint8Array[]): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(chunks.reduce((sum, { length }) => sum + length, 0))
  let at = 0
  for (const chunk of chunks.splice(0)) {
    if (at > 0) await yieldToEventLoop()
    bytes.set(chunk, at)
    at += chunk.length
  }
  return bytes
}

/** A request's body, refused once it passes a limit. Bytes are counted as they arrive: a chunked body states no length. */
export async function* requestChunks({ body, headers }: Request, limit: number): AsyncGenerator<Uint8Array> {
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
    throw new Refusal('TOO_LARGE', `A request holds at most ${formatBytes(limit)}. Send it in parts.`)
  } finally {
    // The rest of the body is discarded. Cancelling would reset the connection before the caller read the refusal.
    reader.releaseLock()
    body.pipeTo(new WritableStream()).catch((err: unknown) => log.debug({ err }, 'request abandoned'))
  }
}

/** A response that the browser saves as a file. `name` must be plain ASCII, as a workspace's slug is. */
export function downloadResponse(body: ReadableStream<Uint8Array>, name: string, type: string): Response {
  return new Response(body, {
    headers: {
      'Content-Type': type,
      'Content-Disposition': `attachment; filename="${name}"`,
      'Cache-Control': 'no-store',
      'X-Content-Type-Options': 'nosniff',
    },
  })
}
