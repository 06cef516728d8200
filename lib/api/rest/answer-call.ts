import { z } from 'zod'
import { enterWorkspace } from '@/lib/identity/access/context'
import { pageOf, type Paging } from '@/lib/platform/paging'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { getRuntime } from '@/lib/platform/runtime'
import { authenticate } from './authenticate'
import { matchPath, type Endpoint } from './endpoints'
import { readInput, refuseMisplacedFields } from './read-input'
import { json } from './respond'

/** Answers a call to the management API, given the segments of its path below `/api/v1`. */
export async function answerCall(request: Request, segments: string[]): Promise<Response> {
  const { endpoints, ids } = matchPath(segments)
  const endpoint = endpointFor(request.method === 'HEAD' ? 'GET' : request.method, endpoints)
  const { input, output } = await run(endpoint, request, ids)
  if (output instanceof Response) return output
  return json(Array.isArray(output) ? pageOf(output as { id: string }[], input as Paging) : output, endpoint.status)
}

function endpointFor(method: string, endpoints: Endpoint[]): Endpoint {
  const endpoint = endpoints.find((each) => each.method === method)
  if (endpoint) return endpoint
  const offered = endpoints.map((each) => each.method).join(' or ')
  throw new Refusal(
    'NOT_FOUND',
    offered
      ? `This address does not take ${method}. Use ${offered}.`
      : 'The API has no such route. Check the address against /api/v1/openapi.json.',
  )
}

/** The caller is authenticated, and enters the workspace, before any of the body is read. */
async function run(
  endpoint: Endpoint,
  request: Request,
  { ws = '', ...ids }: Record<string, string>,
): Promise<{ input: unknown; output: unknown }> {
  const { operation, admitsCi, readForm } = endpoint
  const runtime = await getRuntime()
  const principal = await authenticate(runtime, request, admitsCi)
  const read = async (): Promise<unknown> => parseInput(schemaOf(endpoint), await readInput(request, ids))
  if (operation.scope === 'site') {
    refuseMisplacedFields(request, endpoint)
    const input = await read()
    return { input, output: await operation(runtime, principal, input as never) }
  }
  const ctx = await enterWorkspace(runtime, principal, ws)
  refuseMisplacedFields(request, endpoint)
  const input = await (readForm?.(ctx, request, ids) ?? read())
  return { input, output: await operation(ctx, input as never) }
}

/** A query may hold parameters that are not meant for the call, such as one that a client adds to defeat caches. */
function schemaOf({ method, input }: Endpoint): z.ZodType {
  return method === 'GET' && input instanceof z.ZodObject ? input.strip() : input
}
