import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js'
import type { OpenApi } from '@/lib/api/rest/openapi'

interface Exchange {
  request?: unknown
  status: number
  body: unknown
}

const formats = { 'date-time': /^\d{4}-.+T.+Z$/, date: /^\d{4}-\d\d-\d\d$/ }
const ajv = new Ajv2020({ strict: false, formats, logger: false, inlineRefs: false, code: { optimize: false } })
const compiled = new Map<string, ValidateFunction>()

/** Here an object is closed, so that a field which the document does not name is a disagreement. */
function closed(_: string, value: unknown) {
  const { properties, additionalProperties } = Object(value)
  return properties && additionalProperties === undefined
    ? { ...(value as object), additionalProperties: false }
    : value
}

/** A file in a form is described as a string. */
const asSent = (request: unknown) =>
  JSON.parse(JSON.stringify(request, (_, value) => (value instanceof Blob ? '' : value)))

/** How a real request and its answer disagree with an OpenAPI document, by a validator that knows nothing of zod. */
export function disagreements(
  { paths, components }: OpenApi,
  route: string,
  { request, status, body }: Exchange,
): string[] {
  // Named schemas are compiled once, so a process can check against only one document.
  if (!ajv.schemas.api) ajv.addSchema(JSON.parse(JSON.stringify({ components }, closed)), 'api')
  const [method, path] = route.split(' ') as [string, string]
  const { requestBody, responses } = paths[path]![method.toLowerCase()]!
  const check = (content: Record<string, { schema: object }> | undefined, value: unknown) => {
    const text = JSON.stringify(Object.values(content ?? {})[0]?.schema ?? { not: {} }, closed)
    const validate =
      compiled.get(text) ?? ajv.compile(JSON.parse(text.replaceAll('"#/components/', '"api#/components/')))
    compiled.set(text, validate)
    return validate(value) ? [] : [JSON.stringify(validate.errors)]
  }
  const answer = responses[status < 400 ? status : 'default']
  return [
    ...(request === undefined ? [] : check(requestBody?.content, asSent(request))),
    ...check(answer?.content, body),
  ]
}
