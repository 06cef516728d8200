import type { JsonSchema } from '@/lib/api/rest/json-schema'
import { describeApi, type Operation } from '@/lib/api/rest/openapi'
import { fieldTable, typeOf } from './fields'
import { code, sentence } from './markdown'

const api = describeApi('http://localhost')

export function calls(): string {
  const all = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, call]) => ({ route: `${method.toUpperCase()} ${path}`, call })),
  )
  return api.tags
    .flatMap(({ name }) => [
      `## ${name}`,
      ...all.filter(({ call }) => call.tags.includes(name)).flatMap(({ route, call }) => describeCall(route, call)),
    ])
    .join('\n\n')
}

function describeCall(
  route: string,
  { operationId, summary, description, parameters, requestBody, responses }: Operation,
): string[] {
  const query = parameters.filter((each) => each.in === 'query')
  const [[format, body] = []] = Object.entries(requestBody?.content ?? {})
  const input: JsonSchema = body?.schema ?? {
    properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  }
  const [status, { content }] = Object.entries(responses)[0]!
  const [type, { schema: output }] = Object.entries(content)[0]!
  const takes = format === 'multipart/form-data' ? `It takes ${code(format)}.` : ''
  const answer = type === 'application/json' ? nameOf(output) : code(type)
  const answers = `Answers ${status === '200' ? '' : `${status} with `}${answer ?? 'with these fields'}${answer ? '.' : ':'}`
  return [
    `### ${operationId}`,
    code(route.replace('/api/v1/workspaces/{ws}/', '…/')),
    [sentence(summary), description, takes].filter(Boolean).join(' '),
    ...(Object.keys(input.properties ?? {}).length > 0 ? [fieldTable(input)] : []),
    answers,
    ...(answer ? [] : [fieldTable(output)]),
  ]
}

/** How an answer is named in a sentence, unless its fields must be listed. */
function nameOf(schema: JsonSchema): string | undefined {
  const { items, nextCursor } = (schema.properties ?? {}) as Record<string, JsonSchema | undefined>
  const item = nextCursor && (items?.items as JsonSchema)
  if (item?.$ref) return `a page of ${typeOf(item)}`
  return schema.properties ? undefined : typeOf(schema)
}

export function objects(): string {
  return Object.entries(api.components.schemas)
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .flatMap(([name, schema]) => [`### ${name}`, schema.properties ? fieldTable(schema) : sentence(typeOf(schema))])
    .join('\n\n')
}
