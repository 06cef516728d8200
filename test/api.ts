import * as management from '@/app/api/v1/[[...segments]]/route'
import { ENDPOINTS } from '@/lib/api/rest/endpoints'
import type { Context } from '@/lib/identity/access/context'
import { createToken } from '@/lib/identity/accounts/create-token'
import { hashSecret, newSecret } from '@/lib/identity/accounts/secrets'
import type { Runtime } from '@/lib/platform/runtime'

export interface Call {
  token?: string
  params?: Record<string, string>
  query?: Record<string, string>
  /** Sent as JSON, or as a form to a call that takes one. */
  body?: unknown
  /** A body that is sent as it is. */
  raw?: BodyInit
  headers?: Record<string, string>
}

const FORMS = new Set(ENDPOINTS.filter(({ readForm }) => readForm).map(({ method, path }) => `${method} ${path}`))

function formOf(body: unknown): FormData {
  const form = new FormData()
  for (const [name, value] of Object.entries(Object(body))) {
    if (value !== undefined)
      form.set(name, typeof value === 'string' || value instanceof Blob ? value : JSON.stringify(value))
  }
  return form
}

/** Makes the route handlers use this runtime. */
export function serve(runtime: Runtime): void {
  Object.assign(globalThis, { presstimeRuntime: Promise.resolve(runtime) })
}

/** Calls a route, such as `GET /workspaces/{ws}/audit`, through the management API's handler, with the params that it names. */
export async function call(route: string, { token, params = {}, query, body, raw, headers }: Call = {}) {
  const [method, path] = route.split(' ') as [string, string]
  const request = new Request(`http://localhost/api/v1${path}?${new URLSearchParams(query)}`, {
    method,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: raw ?? (FORMS.has(route) ? formOf(body) : JSON.stringify(body)),
    duplex: 'half',
  } as RequestInit)
  const segments = path.split('/').map((part) => (part.startsWith('{') ? params[part.slice(1, -1)]! : part))
  const response = await management[method as 'GET'](request, {
    params: Promise.resolve({ segments: segments.slice(1) }),
  })
  const isJson = response.headers.get('content-type')?.includes('/json')
  return {
    status: response.status,
    headers: response.headers,
    body: await (isJson ? response.json() : response.text()),
  }
}

export async function tokenOf(ctx: Context, abilities = [...ctx.abilities]): Promise<string> {
  return (await createToken(ctx, { name: `${ctx.actor.name}'s token`, abilities })).token
}

/** A token like the one that PRESSTIME_ADMIN_TOKEN makes. */
export async function siteTokenOf({ db, actor }: Context): Promise<string> {
  const secret = newSecret()
  await db.client.apiToken.create({
    data: { ownerId: actor.id, name: 'Site token', secretHash: hashSecret(secret), abilities: [] },
  })
  return secret
}
