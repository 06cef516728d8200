import { z } from 'zod'
import { defineCall, runCall, runOperation } from '@/lib/api/run-call'
import { enterWorkspace } from '@/lib/identity/access/context'
import { pageOf, type Paging } from '@/lib/platform/paging'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { getRuntime } from '@/lib/platform/runtime'
import { authenticate } from './authenticate'
import { ENDPOINTS, matchPath, type Endpoint } from './endpoints'
import { inputOf, receive, refuseMisplacedFields, type Received } from './read-input'
import { forMethodOf, json } from './respond'

/**
 * Answers a call to the management API, given the segments of its path below `/api/v1`. The caller is authenticated,
 * and enters the workspace, before any of the body is read.
 */
export async function answerCall(request: Request, segments: string[]): Promise<Response> {
  const { endpoints, ids: given } = matchPath(segments)
  const { ws = '', ...ids } = given
  const endpoint = endpointFor(request.method === 'HEAD' ? 'GET' : request.method, endpoints)
  const { name, operation, admitsCi, readForm } = endpoint
  const runtime = await getRuntime()
  const principal = await authenticate(runtime, request, admitsCi)
  const ctx = operation.scope === 'workspace' ? await enterWorkspace(runtime, principal, ws) : undefined
  refuseMisplacedFields(request, endpoint)
  const sent = ctx && readForm ? { form: await readForm(ctx, request, ids) } : { ...(await receive(request)), ids }
  const turn = { heavy: operation.heavy, gone: request.signal }
  return forMethodOf(request, await runCall(restCall, ctx ?? { ...runtime, principal }, { name, sent }, turn))
}

type Sent = { form: unknown } | (Received & { ids: Record<string, string> })

export const restCall = defineCall('rest', async (caller, { name, sent }: { name: string; sent: Sent }) => {
  const endpoint = ENDPOINTS.find((each) => each.name === name) as Endpoint
  const input = 'form' in sent ? sent.form : parseInput(schemaOf(endpoint), inputOf(sent, sent.ids))
  const output = await runOperation(caller, endpoint.operation, input)
  if (output instanceof Response) return output
  return json(Array.isArray(output) ? pageOf(output as { id: string }[], input as Paging) : output, endpoint.status)
})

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

/** A query may hold parameters that are not meant for the call, such as one that a client adds to defeat caches. */
function schemaOf({ method, input }: Endpoint): z.ZodType {
  return method === 'GET' && input instanceof z.ZodObject ? input.strip() : input
}
