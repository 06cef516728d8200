export const ADMIN = {
  email: 'administrator@example.com',
  password: 'a password for tests',
  token: 'a-token-for-tests-0123456789abcdef',
}
export const CRON_SECRET = 'a-cron-secret-for-tests'

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- A test asserts an answer's shape, and should not assume it.
type Json = any

type Call = (path: string, body?: unknown) => Promise<Json>

/** The four verbs give the answer's JSON and throw on a failure. `send` gives the response, whatever it is. */
export interface Api extends Record<'get' | 'post' | 'put' | 'delete', Call> {
  send: (method: string, path: string, body?: unknown) => Promise<Response>
}

/** Paths are relative to `base`, such as `${app.url}/api/v1`. */
export function createApi(base: string, token: string = ADMIN.token): Api {
  const send: Api['send'] = (method, path, body) =>
    fetch(base + path, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: body === undefined ? undefined : JSON.stringify(body),
    })

  const call =
    (method: string): Call =>
    async (path, body) => {
      const response = await send(method, path, body)
      const text = await response.text()
      if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`)
      return text ? JSON.parse(text) : undefined
    }

  return { send, get: call('GET'), post: call('POST'), put: call('PUT'), delete: call('DELETE') }
}
