import type { Method } from '@/lib/api/endpoint'
import { ENDPOINTS } from '@/lib/api/endpoints'
import { Refusal } from '@/lib/platform/refusal'
import { getRuntime } from '@/lib/platform/runtime'
import { authenticate } from './authenticate'
import { json, respond } from './respond'

type Handler = (request: Request, route: { params: Promise<object> }) => Promise<Response>

/** The route handlers for one path of the management API. All five, because Next.js's own 405 is not JSON. */
export function handlersFor(path: string): Record<Method, Handler> {
  const endpoints = ENDPOINTS.filter((endpoint) => endpoint.path === path)
  if (endpoints.length === 0) throw new Error(`No endpoint is declared at ${path}.`)

  return forEachMethod((method) => async (request, route) => {
    const endpoint = endpoints.find((each) => each.method === method)
    if (!endpoint) {
      const offered = endpoints.map((each) => each.method).join(' or ')
      throw new Refusal('NOT_FOUND', `This address does not take ${method}. Use ${offered}.`)
    }
    const runtime = await getRuntime()
    const principal = await authenticate(runtime, request, endpoint.admitsCi)
    const params = { ...(await route.params) }
    const answer = await endpoint.run({ runtime, principal, request, params })
    return answer instanceof Response ? answer : json(answer, endpoint.status)
  })
}

export const unknownRouteHandlers: Record<Method, Handler> = forEachMethod(() => () => {
  throw new Refusal('NOT_FOUND', 'The API has no such route. Check the address against /api/v1/openapi.json.')
})

function forEachMethod(handlerOf: (method: Method) => Handler): Record<Method, Handler> {
  const answer =
    (method: Method): Handler =>
    (request, route) =>
      respond(() => handlerOf(method)(request, route))
  return {
    GET: answer('GET'),
    POST: answer('POST'),
    PUT: answer('PUT'),
    PATCH: answer('PATCH'),
    DELETE: answer('DELETE'),
  }
}
