import { parseExactJson } from '@/lib/platform/exact-numbers'
import { LIMITS } from '@/lib/platform/limits'
import { messageOf, Refusal } from '@/lib/platform/refusal'
import { isRecord } from '@/lib/platform/schemas'
import { bytesOf, requestChunks } from '@/lib/platform/streams'

type Fields = Record<string, unknown>

/**
 * What a call says, as one object: the query of a GET or the body of anything else, and the ids in its path. Many
 * clients send no body with a DELETE, so its query may hold the conditions, whose names start with `expected`.
 */
export async function readInput(request: Request, ids: Record<string, string>): Promise<Fields> {
  const fields = ['GET', 'HEAD'].includes(request.method)
    ? readQuery(request)
    : parseBody(await bytesOf(requestChunks(request, LIMITS.requestBytes)))
  const contradicted = Object.keys(ids).find((name) => name in fields && fields[name] !== ids[name])
  if (contradicted) throw new Refusal('VALIDATION', `${contradicted}: The address gives this. Leave it out here.`)
  const query = request.method === 'DELETE' ? Object.entries(readQuery(request)) : []
  return { ...Object.fromEntries(query.filter(([name]) => name.startsWith('expected'))), ...fields, ...ids }
}

/** A parameter with no value counts as not given. */
export function readQuery(request: Request): Record<string, string> {
  return Object.fromEntries([...new URL(request.url).searchParams].filter(([, value]) => value !== ''))
}

function parseBody(bytes: Buffer): Fields {
  if (bytes.length === 0) return {}
  const body = parseJson(decode(bytes))
  if (isRecord(body)) return body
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
    return parseExactJson(text)
  } catch (error) {
    throw new Refusal('VALIDATION', `The body is not valid JSON. ${messageOf(error)}.`)
  }
}
