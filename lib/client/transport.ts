import type { Failure } from './api-types.js'
import { PresstimeError } from './errors.js'

export interface TransportOptions {
  /** The app's address, such as `https://desk.example.com`. */
  url: string
  /** An API token, or a function that gives a pipeline's current OIDC token. Live content needs none. */
  token?: string | (() => string | Promise<string>)
  /** For timeouts, retries or a framework's cache. */
  fetch?: typeof fetch
}

/** `input` is the query of a GET, and the body of anything else. */
export type Send = <Answer>(method: string, path: string, input?: object) => Promise<Answer>

/** A path whose values stay within their segments. */
export function route(parts: TemplateStringsArray, ...values: string[]): string {
  // A URL resolves these away even when they are escaped, and the call would then reach another route.
  for (const value of values) {
    if (!value || /^\.\.?$/.test(value)) throw new PresstimeError('VALIDATION', `"${value}" is not an id or a name.`)
  }
  return String.raw(parts, ...values.map(encodeURIComponent))
}

export function transport({ url, token, fetch: given }: TransportOptions): Send {
  const origin = url.replace(/\/+$/, '')

  return async <Answer>(method: string, path: string, input?: object) => {
    const bearer = typeof token === 'function' ? await token() : token
    const body = method === 'GET' ? undefined : JSON.stringify(input)
    const headers = {
      ...(bearer && { authorization: `Bearer ${bearer}` }),
      ...(body && { 'content-type': 'application/json' }),
    }
    let response: Response | undefined
    let answer: unknown
    try {
      response = await (given ?? fetch)(origin + path + (method === 'GET' ? queryOf(input) : ''), {
        method,
        headers,
        body,
      })
      answer = await response.json()
    } catch (cause) {
      throw notAnswered(origin, response, cause)
    }
    if (response.ok) return answer as Answer
    throw refusalIn(response, answer) ?? notAnswered(origin, response)
  }
}

function queryOf(input: object = {}): string {
  const given = Object.entries(input).filter(([, value]) => value !== undefined && value !== null)
  const texts = given.map(([name, value]) => [name, value instanceof Date ? value.toISOString() : String(value)])
  return texts.length > 0 ? `?${new URLSearchParams(texts).toString()}` : ''
}

function refusalIn({ status, headers }: Response, answer: unknown): PresstimeError | undefined {
  const { error } = Object(answer) as Partial<Failure>
  if (!error?.code) return undefined
  const retryAfterSeconds = Number(headers.get('retry-after')) || undefined
  return new PresstimeError(error.code, error.message, { ...error, status, retryAfterSeconds })
}

function notAnswered(origin: string, response: Response | undefined, cause?: unknown): PresstimeError {
  const what = response ? `answered ${response.status}, and not as Presstime does` : 'could not be reached'
  return new PresstimeError('NETWORK', `${origin} ${what}. Check the address.`, { status: response?.status, cause })
}
