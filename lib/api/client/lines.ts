/** The whole lines of a stream of UTF-8. It takes a reader, because Safari cannot iterate over a stream. */
export async function* linesOf(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const [reader, decoder] = [body.getReader(), new TextDecoder()]
  let begun = ''
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const [first = '', ...others] = decoder.decode(next.value, { stream: true }).split('\n')
    const lines = [begun + first, ...others]
    begun = lines.pop() ?? ''
    yield* lines
  }
}
