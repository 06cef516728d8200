import { z } from 'zod'
import { parseExactJson } from '@/lib/platform/exact-numbers'
import { LIMITS } from '@/lib/platform/limits'
import { messageOf, Refusal } from '@/lib/platform/refusal'
import { isRecord } from '@/lib/platform/schemas'
import { bytesOf, requestChunks } from '@/lib/platform/streams'
import type { Description } from './endpoints'

type Fields = Record<string, unknown>

/** What a call that changes something may have in its query: the version that it is about, and its conditions. */
const QUERY_FIELD = /^(release$|schedule$|expected)/

/** A request as it was sent, in a form that can go to another thread. */
export interface Received {
  url: string
  /** Absent for a GET. */
  body?: Uint8Array
}

export async function receive(request: Request): Promise<Received> {
  const { url, method } = request
  if (method === 'GET' || method === 'HEAD') return { url }
  return { url, body: await bytesOf(requestChunks(request, LIMITS.requestBytes)) }
}

/** What a call says, as one object: its query, the body of anything but a GET, and the ids in its path. */
export function inputOf(request: Received, ids: Record<string, string> = {}): Fields {
  const fields = request.body ? readChange(request, parseBody(request.body)) : readQuery(request)
  const contradicted = contradiction(ids, fields)
  if (contradicted) throw new Refusal('VALIDATION', `${contradicted}: The address gives this. Leave it out here.`)
  return { ...fields, ...ids }
}

function readChange(request: Received, body: Fields): Fields {
  const query = Object.fromEntries(Object.entries(readQuery(request)).filter(([name]) => QUERY_FIELD.test(name)))
  const contradicted = contradiction(query, body)
  if (contradicted) throw new Refusal('VALIDATION', `${contradicted}: The query and the body differ. Give it once.`)
  return { ...query, ...body }
}

function contradiction(some: Fields, others: Fields): string | undefined {
  return Object.keys(some).find((name) => name in others && others[name] !== some[name])
}

/**
 * Refuses a change whose query has one of its own fields that only the body can give, or asks for a dry run. The call
 * would otherwise pass over it, and do what the caller did not ask for.
 */
export function refuseMisplacedFields(request: Request, { method, input, readForm }: Description): void {
  if (method === 'GET') return
  const own = input instanceof z.ZodObject ? Object.keys(input.shape) : []
  for (const name of Object.keys(readQuery(request))) {
    if (QUERY_FIELD.test(name) && !readForm) continue
    if (own.includes(name)) throw new Refusal('VALIDATION', `${name}: Send this in the body, and not in the query.`)
    if (name === 'dryRun') throw new Refusal('VALIDATION', 'dryRun: This call has no dry run.')
  }
}

export function readQuery(request: { url: string }): Record<string, string> {
  return parseQuery(new URL(request.url).search)
}

/** A parameter with no value counts as not given. */
export function parseQuery(search: string): Record<string, string> {
  return Object.fromEntries([...new URLSearchParams(search)].filter(([, value]) => value !== ''))
}

function parseBody(bytes: Uint8Array): Fields {
  if (bytes.length === 0) return {}
  const body = parseJson(decode(bytes))
  if (isRecord(body)) return body
  throw new Refusal('VALIDATION', 'The body must be a JSON object, such as {"name": "News"}.')
}

function decode(bytes: Uint8Array): string {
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
