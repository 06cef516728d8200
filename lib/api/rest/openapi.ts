import { DOWNLOADS } from '@/lib/api/endpoint'
import { ENDPOINT_GROUPS } from '@/lib/api/endpoints'
import { FAILURE_STATUS } from '@/lib/platform/refusal'
import packageJson from '@/package.json' with { type: 'json' }
import { jsonSchemaOf, type JsonSchema } from './json-schema'
import { OTHER_ROUTE_GROUPS, type OtherRoute } from './other-routes'
import { failureSchema } from './respond'

type Content = Record<string, { schema: JsonSchema }>

export interface Operation {
  operationId: string
  summary: string
  tags: string[]
  security: Record<string, []>[]
  parameters: { name: string; in: 'path' | 'query'; required: boolean; schema: JsonSchema }[]
  requestBody?: { required: boolean; content: Content }
  responses: Record<string, { description: string; content: Content }>
}

export interface OpenApi {
  openapi: string
  info: { title: string; version: string; description: string }
  servers: { url: string }[]
  tags: { name: string }[]
  /** By path, and then by method in lower case. */
  paths: Record<string, Record<string, Operation>>
  components: { schemas: Record<string, JsonSchema>; securitySchemes: typeof SECURITY_SCHEMES }
}

const SECURITY_SCHEMES = {
  token: { type: 'http', scheme: 'bearer', description: 'An API token' },
  ci: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT', description: "A pipeline's OIDC token" },
  cronSecret: { type: 'http', scheme: 'bearer', description: 'CRON_SECRET' },
  metricsSecret: { type: 'http', scheme: 'bearer', description: 'PRESSTIME_METRICS_SECRET' },
}

const DESCRIPTION =
  'Send JSON, with "Authorization: Bearer <token>". A time is either publishAt, an ISO 8601 instant, or wallTime with ' +
  'timeZone. A list is paged by passing its nextCursor back as cursor. A refusal changes nothing.'

const FAILURE = Object.entries(FAILURE_STATUS)
  .map(([code, status]) => `${status} ${code}`)
  .join(', ')

const WORKSPACE: JsonSchema = { type: 'string', description: "The workspace's slug" }

/** Every route under /api that is meant for programs, from the schemas that check its requests. */
export function describeApi(url: string): OpenApi {
  const managed = Object.entries(ENDPOINT_GROUPS).map(([tag, endpoints]): [string, OtherRoute[]] => [
    tag,
    endpoints.map((endpoint) => ({ ...endpoint, path: `/api/v1${endpoint.path}`, guard: 'token' })),
  ])
  const groups = [...managed, ...Object.entries(OTHER_ROUTE_GROUPS)]

  const schemas: Record<string, JsonSchema> = {}
  const paths: OpenApi['paths'] = {}
  for (const [tag, routes] of groups) {
    for (const route of routes) {
      paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route, tag, schemas) }
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Presstime API', version: packageJson.version, description: DESCRIPTION },
    servers: [{ url }],
    tags: groups.map(([name]) => ({ name })),
    paths,
    components: { schemas, securitySchemes: SECURITY_SCHEMES },
  }
}

function operationOf(route: OtherRoute, tag: string, schemas: Record<string, JsonSchema>): Operation {
  const { name, summary, guard, admitsCi, answer, status = 200 } = route
  const file = DOWNLOADS.get(answer)
  const success = file ? { [file]: { schema: { type: 'string' } } } : asJson(jsonSchemaOf(answer, 'output', schemas))
  return {
    operationId: name,
    summary,
    tags: [tag],
    security: [guard, admitsCi && 'ci'].flatMap((scheme) => (scheme ? [{ [scheme]: [] }] : [])),
    ...requestOf(route, jsonSchemaOf(route.schema, 'input', schemas)),
    responses: {
      [status]: { description: 'Success', content: success as Content },
      default: { description: FAILURE, content: asJson(jsonSchemaOf(failureSchema, 'output', schemas)) },
    },
  }
}

/** Parts a call's one schema into the ids in its path, and its query or body. */
function requestOf(
  { method, path, takesForm }: OtherRoute,
  input: JsonSchema,
): Pick<Operation, 'parameters' | 'requestBody'> {
  const all = Object.entries({ ws: WORKSPACE, ...(input.properties as Record<string, JsonSchema>) })
  const inPath = ([name]: [string, JsonSchema]): boolean => path.includes(`{${name}}`)
  const rest = all.slice(1).filter((field) => !inPath(field))
  const required = rest.map(([name]) => name).filter((name) => input.required?.includes(name))

  const ids = all.filter(inPath).map(([name, schema]) => ({ name, in: 'path' as const, required: true, schema }))
  if (method === 'GET' || rest.length === 0) {
    const query = rest.map(([name, schema]) => ({
      name,
      in: 'query' as const,
      required: required.includes(name),
      schema,
    }))
    return { parameters: [...ids, ...query] }
  }
  const body = { ...input, properties: Object.fromEntries(rest), required }
  const content = takesForm ? { 'multipart/form-data': { schema: body } } : asJson(body)
  return { parameters: ids, requestBody: { required: takesForm ?? required.length > 0, content } }
}

function asJson(schema: JsonSchema): Content {
  return { 'application/json': { schema } }
}
