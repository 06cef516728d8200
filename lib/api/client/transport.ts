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

/** Makes a call whose answer is a file or a stream, and gives the response unread. The body may be a form. */
export type Open = (method: string, path: string, input?: object) => Promise<Response>

export function transport({ url, token, fetch: given }: TransportOptions): { send: Send; open: Open } {
  const origin = url.replace(/\/+$/, '')

  const open: Open = async (method, path, input) => {
    const bearer = typeof token === 'function' ? await token() : token
    const body = input instanceof FormData ? input : method === 'GET' ? undefined : JSON.stringify(input)
    const headers = {
      ...(bearer && { authorization: `Bearer ${bearer}` }),
      ...(typeof body === 'string' && { 'content-type': 'application/json' }),
    }
    let response: Response
    try {
      const address = origin + path + (method === 'GET' ? queryOf(input) : '')
      response = await (given ?? fetch)(address, { method, headers, body })
    } catch (cause) {
      throw notAnswered(origin, undefined, cause)
    }
    if (response.ok) return response
    throw refusalIn(response, await jsonOf(response)) ?? notAnswered(origin, response)
  }

  const jsonOf = (response: Response): Promise<unknown> =>
    response.json().catch((cause: unknown) => {
      throw notAnswered(origin, response, cause)
    })

  return { open, send: async <Answer>(...call: Parameters<Open>) => (await jsonOf(await open(...call))) as Answer }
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
