import { z } from 'zod'
import { OPERATION_GROUPS } from '@/lib/api/operations'
import type { Operation, Route } from '@/lib/identity/access/operation'
import { pageSchema, pagingSchema } from '@/lib/platform/paging'

/** One call, as the OpenAPI document describes it. */
export interface Description extends Route {
  /** Its `operationId`. Generated clients are named after it, so it never changes. */
  name: string
  /** The ids in the path, together with the query of a GET or the body of any other method. */
  input: z.ZodType
  output: z.ZodType
}

/** An operation's route in the management API, with its whole path below `/api/v1`. */
export interface Endpoint extends Description {
  /** Its heading in the reference. */
  group: string
  operation: Operation
}

export const ENDPOINTS: readonly Endpoint[] = Object.entries(OPERATION_GROUPS).flatMap(([group, operations]) =>
  Object.entries<Operation>(operations).flatMap(([name, operation]) => endpointOf(group, name, operation) ?? []),
)

function endpointOf(group: string, name: string, operation: Operation): Endpoint | undefined {
  const { http, scope, output } = operation
  if (!http) return undefined
  if (!output) throw new Error(`${name} has a route, and so must declare its output.`)
  const path = scope === 'site' ? http.path : `/workspaces/{ws}${http.path}`
  const input = http.input ?? operation.input
  const schemas =
    output instanceof z.ZodArray && input instanceof z.ZodObject
      ? { input: input.extend(pagingSchema.shape), output: pageSchema(output.element as z.ZodType) }
      : { input, output }
  return { ...http, ...schemas, group, name, path, operation }
}

/** The endpoints at an address, one for each method, and the ids that it holds. A fixed segment goes before an id. */
export function matchPath(segments: string[]): { endpoints: Endpoint[]; ids: Record<string, string> } {
  const patternOf = ({ path }: Endpoint): string[] => path.split('/').slice(1)
  const isId = (part: string): boolean => part.startsWith('{')
  let endpoints = ENDPOINTS.filter((endpoint) => {
    const pattern = patternOf(endpoint)
    return pattern.length === segments.length && pattern.every((part, at) => isId(part) || part === segments[at])
  })
  for (const at of segments.keys()) {
    const fixed = endpoints.filter((endpoint) => !isId(patternOf(endpoint)[at] ?? ''))
    if (fixed.length > 0) endpoints = fixed
  }
  const parts = endpoints[0] ? [...patternOf(endpoints[0]).entries()] : []
  const ids = parts
    .filter(([, part]) => isId(part))
    .map(([at, part]) => [part.slice(1, -1), segments[at] ?? ''] as const)
  return { endpoints, ids: Object.fromEntries(ids) }
}
