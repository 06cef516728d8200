import { LIMITS } from '@/lib/core/limits'
import { log } from '@/lib/core/log'
import { messageOf, Refusal } from '@/lib/core/refusal'

type Fields = Record<string, unknown>

/** What a call says, as one object: the query of a GET or the body of anything else, and the ids in its path. */
export async function readInput(request: Request, ids: Record<string, string>): Promise<Fields> {
  const fields = ['GET', 'HEAD'].includes(request.method) ? readQuery(request) : parseBody(await readBytes(request))
  const contradicted = Object.keys(ids).find((name) => name in fields && fields[name] !== ids[name])
  if (contradicted) throw new Refusal('VALIDATION', `${contradicted}: The address gives this. Leave it out here.`)
  return { ...fields, ...ids }
}

/** A parameter with no value counts as not given. */
export function readQuery(request: Request): Record<string, string> {
  return Object.fromEntries([...new URL(request.url).searchParams].filter(([, value]) => value !== ''))
}

/** Counts as it reads, because a chunked body states no length. */
async function readBytes({ body, headers }: Request): Promise<Buffer> {
  if (!body) return Buffer.alloc(0)
  if (Number(headers.get('content-length')) > LIMITS.requestBytes) refuseTooLarge(body)

  const reader = body.getReader()
  const chunks: Uint8Array[] = []
  for (let size = 0; size <= LIMITS.requestBytes;) {
    const { done, value } = await reader.read().catch(() => {
      throw new Refusal('VALIDATION', 'The request ended before its body did. Send it again.')
    })
    if (done) return Buffer.concat(chunks)
    chunks.push(value)
    size += value.byteLength
  }
  reader.releaseLock()
  refuseTooLarge(body)
}

function refuseTooLarge(body: ReadableStream): never {
  // Discarded rather than cancelled: cancelling resets the connection, and the caller would never read the refusal.
  body.pipeTo(new WritableStream()).catch((err: unknown) => log.debug({ err }, 'oversized request abandoned'))
  throw new Refusal('TOO_LARGE', `A request holds at most ${LIMITS.requestBytes / 2 ** 20} MB. Send it in parts.`)
}

function parseBody(bytes: Buffer): Fields {
  if (bytes.length === 0) return {}
  const body = parseJson(decode(bytes))
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body as Fields
  throw new Refusal('VALIDATION', 'The body must be a JSON object, such as {"name": "News"}.')
}

function decode(bytes: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new Refusal('VALIDATION', 'The body is not valid UTF-8. Convert it, and send it again.')
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new Refusal('VALIDATION', `The body is not valid JSON. ${messageOf(error)}.`)
  }
}
