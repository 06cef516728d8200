import { Readable } from 'node:stream'
import { promisify } from 'node:util'
import { createGzip, gzip, gzipSync } from 'node:zlib'
import pLimit from 'p-limit'
import { LIMITS } from '@/lib/platform/limits'

/** Below this, compressing saves less than a packet. */
const SMALLEST_COMPRESSED = 1024

/** Above this, compressing would hold the thread for a millisecond, and so is done on another. */
const LARGEST_COMPRESSED_IN_PLACE = 32 * 1024

/** Lists that are longer than this take turns, so that a crowd which asks for many different ones cannot fill the memory. */
const SHORT_LIST_CHARACTERS = 500_000
const longLists = pLimit(2)

type Headers = Record<string, string>

/** What is at an address, as it is known before any text is read. */
export interface Resource {
  /** 200 unless given. Only that has an ETag. */
  status?: number
  headers: Headers
  /** All that the body depends on, beside the release's own code. The same inputs must always give the same body. */
  inputs: unknown
  /** Text is also kept compressed. */
  render: () => Promise<string | Uint8Array> | AsyncIterable<string>
}

/** A response that is ready to send, to any number of readers unless its body is a stream. */
export interface Answer {
  status: number
  headers: Headers
  body: Uint8Array | Readable | null
}

/** An answer in both of its encodings, which are the same one if it gains nothing by gzip. */
export interface Encodings {
  plain: Answer
  gzipped: Answer
  bytes: number
}

/** A small response, such as a redirect or an error, as a resource. */
export async function resourceOf(response: Response): Promise<Resource> {
  const { status, headers } = response
  const text = await response.text()
  return { status, headers: Object.fromEntries(headers), inputs: text, render: () => Promise.resolve(text) }
}

/** Null if it comes in chunks, and is too large to keep. */
export async function renderWhole({ status = 200, headers, render }: Resource): Promise<Encodings | null> {
  const rendering = render()
  const body = await (rendering instanceof Promise ? rendering : gather(rendering))
  return body === null ? null : encode(status, headers, body)
}

async function gather(chunks: AsyncIterable<string>): Promise<string | null> {
  const iterator = chunks[Symbol.asyncIterator]()
  let text = ''
  async function endsWithin(characters: number): Promise<boolean> {
    while (text.length <= characters) {
      const next = await iterator.next()
      if (next.done) return true
      text += next.value
    }
    return false
  }
  if ((await endsWithin(SHORT_LIST_CHARACTERS)) || (await longLists(endsWithin, LIMITS.keptListCharacters))) return text
  await iterator.return?.()
  return null
}

/** Renders a resource for one reader, and only as fast as that reader takes it. */
export function renderAsStream({ status = 200, headers, render }: Resource, takesGzip: boolean): Answer {
  const body = Readable.from(render() as AsyncIterable<string>, { objectMode: false })
  if (!takesGzip) return { status, headers, body }
  return { status, headers: { ...headers, 'Content-Encoding': 'gzip' }, body: body.compose<Readable>(createGzip()) }
}

async function encode(status: number, headers: Headers, content: string | Uint8Array): Promise<Encodings> {
  const body = typeof content === 'string' ? new TextEncoder().encode(content) : exactly(content)
  const plain = { status, headers: { ...headers, 'Content-Length': String(body.length) }, body }
  if (body.length < SMALLEST_COMPRESSED || typeof content !== 'string') {
    return { plain, gzipped: plain, bytes: body.length }
  }
  const small = exactly(body.length > LARGEST_COMPRESSED_IN_PLACE ? await promisify(gzip)(body) : gzipSync(body))
  const encoding = { 'Content-Encoding': 'gzip', 'Content-Length': String(small.length) }
  const gzipped = { status, headers: { ...headers, ...encoding }, body: small }
  return { plain, gzipped, bytes: body.length + small.length }
}

/** Node's buffers are often a slice of a larger one, which keeping them would keep too. */
function exactly(bytes: Uint8Array): Uint8Array {
  return bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)
}
