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
