/// <reference types="vite/client" />
import { Validator } from '@seriousme/openapi-schema-validator'
import { expect, test } from 'vitest'
import { OPERATION_GROUPS } from '@/lib/api/operations'
import { ENDPOINTS } from './endpoints'
import { describeApi } from './openapi'

const api = describeApi('https://desk.example.com')
const operations = Object.values(api.paths).flatMap((methods) => Object.values(methods))

/** These serve the desk's own screens and calendar apps, or the whole management API. */
const files = import.meta.glob<object>(
  ['/app/api/**/route.ts', '!/app/api/{auth,desk,calendar}/**', '!/app/api/v1/*segments*/**'],
  { eager: true },
)

test('the document is valid OpenAPI 3.1, with a name of its own for each call', async () => {
  expect(await new Validator().validate(JSON.parse(JSON.stringify(api)))).toEqual({ valid: true })
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length)
})

test('the routes and the document have the same paths and methods', () => {
  const served = Object.entries(files).flatMap(([file, exported]) => {
    const path = file.slice('/app'.length, -'/route.ts'.length).replace(/\[(?:\.{3})?(\w+)\]/g, '{$1}')
    return Object.keys(exported)
      .filter((name) => /^(GET|POST|PUT|PATCH|DELETE)$/.test(name))
      .map((method) => `${method} ${path}`)
  })
  const described = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  )
  expect(described.sort()).toEqual(
    [...served, ...ENDPOINTS.map(({ method, path }) => `${method} /api/v1${path}`)].sort(),
  )
})

test('every id in a path is a parameter, and no part of the body', () => {
  for (const [path, methods] of Object.entries(api.paths)) {
    for (const { parameters, requestBody } of Object.values(methods)) {
      const ids = path.match(/(?<={)\w+/g) ?? []
      expect(
        parameters
          .filter((each) => each.in === 'path')
          .map(({ name }) => name)
          .sort(),
        path,
      ).toEqual(ids.toSorted())
      const fields = Object.keys(Object.values(requestBody?.content ?? {})[0]?.schema.properties ?? {})
      expect(
        fields.filter((name) => ids.includes(name as never)),
        path,
      ).toEqual([])
    }
  }
})

test('a list in a request describes its items and its limit', () => {
  expect(
    api.paths['/api/v1/workspaces/{ws}/documents/batch']!.post!.requestBody!.content['application/json']!.schema,
  ).toMatchObject({
    required: ['documents'],
    properties: { documents: { maxItems: 1000, items: { required: ['collection', 'path', 'locales'] } } },
  })
})

test('whatever can be done in Settings can be done through the API', () => {
  const settings = ['Workspaces and collections', 'Members and accounts', 'Tokens and CI Trust', 'Webhooks'] as const
  const all = settings.flatMap((group) => Object.entries(OPERATION_GROUPS[group]))
  expect(all.filter(([, { desk, http }]) => desk === 'action' && !http).map(([name]) => name)).toEqual([])
})
