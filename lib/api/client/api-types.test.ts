import { readdirSync, readFileSync } from 'node:fs'
import { compile } from 'json-schema-to-typescript'
import { format, resolveConfig } from 'prettier'
import { expect, test } from 'vitest'
import { describeApi } from '@/lib/api/rest/openapi'

const FILE = 'lib/api/client/api-types.ts'
const BANNER = '// Generated from the OpenAPI document. To update it: npm run generate'

const FOLDER = 'lib/api/client'

/** The SDK gets a type for each object, and each call's input, that its source names. */
function namesInSource(): Set<string> {
  const files = readdirSync(FOLDER).filter((name) => !name.startsWith('api-types'))
  return new Set(files.flatMap((name) => readFileSync(`${FOLDER}/${name}`, 'utf8').match(/\b[A-Z]\w+/g) ?? []))
}

test("the SDK's types are those of the OpenAPI document", async () => {
  const { paths, components } = describeApi('http://localhost')
  const operations = Object.values(paths).flatMap((methods) => Object.values(methods))
  const inputs = operations.map(({ operationId: name, requestBody, parameters }) => {
    const query = Object.fromEntries(
      parameters.filter((each) => each.in === 'query').map(({ name, schema }) => [name, schema]),
    )
    const schema = Object.values(requestBody?.content ?? {})[0]?.schema ?? { type: 'object', properties: query }
    return [`${name[0]!.toUpperCase()}${name.slice(1)}Input`, schema]
  })
  const $defs = { ...components.schemas, ...Object.fromEntries(inputs) }
  const named = namesInSource()
  const wanted = Object.keys($defs).filter((name) => named.has(name))
  const root = { $defs, anyOf: wanted.map((name) => ({ $ref: `#/$defs/${name}` })) }
  const withoutLimits = (key: string, value: unknown) => (['minItems', 'maxItems'].includes(key) ? undefined : value)
  const schema = JSON.parse(JSON.stringify(root, withoutLimits).replaceAll('#/components/schemas/', '#/$defs/'))

  const compiled = await compile(schema, 'Root', { bannerComment: '', additionalProperties: false, format: false })
  const types = compiled.replace(/^export type Root = .*$/m, '').replace(/\/\*\*\n \* (.*)\n \*\//g, '/** $1 */')
  const text = await format(`${BANNER}\n${types}`, { ...(await resolveConfig(FILE)), filepath: FILE })
  await expect(text).toMatchFileSnapshot('api-types.ts')
})
