import type { z } from 'zod'
import { CSV, ZIP } from '@/lib/identity/access/operation'
import { FAILURE_STATUS } from '@/lib/platform/refusal'
import { ENDPOINTS } from './endpoints'
import { jsonSchemaOf, type JsonSchema } from './json-schema'
import { OTHER_CALL_GROUPS, TEXT, type OtherCall } from './other-calls'
import { failureSchema } from './respond'
import packageJson from '@/package.json' with { type: 'json' }

type Content = Record<string, { schema: JsonSchema }>

export interface Operation {
  operationId: string
  summary: string
  description?: string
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
  'timeZone. A list is paged by passing its nextCursor back as cursor. A refusal changes nothing. ' +
  'The fields release and schedule, and those that start with expected, may be in the query in place of the body.'

const FAILURE = Object.entries(FAILURE_STATUS)
  .map(([code, status]) => `${status} ${code}`)
  .join(', ')

/** The media type of each output that is a file. */
const DOWNLOADS = new Map<z.ZodType, string>([
  [CSV, 'text/csv'],
  [ZIP, 'application/zip'],
  [TEXT, 'text/plain'],
])

const WORKSPACE: JsonSchema = { type: 'string', description: "The workspace's slug" }

/** Every route under /api that is meant for programs, from the schemas that check its requests. */
export function describeApi(url: string): OpenApi {
  const managed = ENDPOINTS.map((each) => ({ ...each, path: `/api/v1${each.path}`, guard: 'token' }) as const)
  const others = Object.entries(OTHER_CALL_GROUPS).flatMap(([group, calls]) =>
    calls.map((each) => ({ ...each, group })),
  )
  const calls = [...managed, ...others]

  const schemas: Record<string, JsonSchema> = {}
  const paths: OpenApi['paths'] = {}
  for (const call of calls) {
    paths[call.path] = { ...paths[call.path], [call.method.toLowerCase()]: operationOf(call, call.group, schemas) }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Presstime API', version: packageJson.version, description: DESCRIPTION },
    servers: [{ url }],
    tags: [...new Set(calls.map(({ group }) => group))].map((name) => ({ name })),
    paths,
    components: { schemas, securitySchemes: SECURITY_SCHEMES },
  }
}

function operationOf(route: OtherCall, tag: string, schemas: Record<string, JsonSchema>): Operation {
  const { name, summary, description, guard, admitsCi, output, status = 200 } = route
  const file = DOWNLOADS.get(output)
  const success = file ? { [file]: { schema: { type: 'string' } } } : asJson(jsonSchemaOf(output, 'output', schemas))
  return {
    operationId: name,
    summary,
    description,
    tags: [tag],
    security: [guard, admitsCi && 'ci'].flatMap((scheme) => (scheme ? [{ [scheme]: [] }] : [])),
    ...requestOf(route, jsonSchemaOf(route.input, 'input', schemas)),
    responses: {
      [status]: { description: 'Success', content: success as Content },
      default: { description: FAILURE, content: asJson(jsonSchemaOf(failureSchema, 'output', schemas)) },
    },
  }
}

/** Parts a call's one schema into the ids in its path, and its query or body. */
function requestOf(
  { method, path, readForm }: OtherCall,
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
  const content = readForm ? { 'multipart/form-data': { schema: body } } : asJson(body)
  return { parameters: ids, requestBody: { required: readForm !== undefined || required.length > 0, content } }
}

function asJson(schema: JsonSchema): Content {
  return { 'application/json': { schema } }
}
