/// <reference types="vite/client" />
import { ENDPOINTS } from '@/lib/api/endpoints'
import type { Context } from '@/lib/identity/access/context'
import { createToken } from '@/lib/identity/accounts/create-token'
import { hashSecret, newSecret } from '@/lib/identity/accounts/secrets'
import type { Runtime } from '@/lib/platform/runtime'

type Handler = (request: Request, route: { params: Promise<object> }) => Promise<Response>

const modules = import.meta.glob<Record<string, Handler>>(
  ['/app/api/v1/{workspaces,users}/**/route.ts', '!**/mcp/**'],
  { eager: true },
)

/** The management API's route files, by the path that their folders spell. */
export const ROUTES = new Map(
  Object.entries(modules).map(([file, handlers]) => [
    file.slice('/app/api/v1'.length, -'/route.ts'.length).replace(/\[(\w+)\]/g, '{$1}'),
    handlers,
  ]),
)

export interface Call {
  token?: string
  params?: Record<string, string>
  query?: Record<string, string>
  /** Sent as JSON, or as a form to a call that takes one. */
  body?: unknown
  /** Sent as it is. */
  raw?: BodyInit
  headers?: Record<string, string>
}

const FORMS = new Set(ENDPOINTS.filter(({ takesForm }) => takesForm).map(({ method, path }) => `${method} ${path}`))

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

/** Calls a route, such as `GET /workspaces/{ws}/audit`, through its route.ts. It passes on the params that it names. */
export async function call(route: string, { token, params = {}, query, body, raw, headers }: Call = {}) {
  const [method, path] = route.split(' ') as [string, string]
  const request = new Request(`http://localhost/api/v1${path}?${new URLSearchParams(query)}`, {
    method,
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: raw ?? (FORMS.has(route) ? formOf(body) : JSON.stringify(body)),
    duplex: 'half',
  } as RequestInit)
  const named = Object.fromEntries(Object.entries(params).filter(([name]) => path.includes(`{${name}}`)))
  const response = await ROUTES.get(path)![method]!(request, { params: Promise.resolve(named) })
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
