import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { OPERATIONS } from '@/lib/api/operations'
import { call, tokenOf } from '@/test/api'
import { disagreements } from '@/test/openapi'
import { CONTENT, useFixture } from '@/test/operations/fixture'
import { ENDPOINTS } from './endpoints'
import { describeApi } from './openapi'

const fixture = useFixture()
const api = describeApi('http://localhost')

const DOCUMENT = '/workspaces/{ws}/documents/{documentId}'
const params = () => ({ ws: fixture.desk.slug, ...fixture.ids })

test.each([
  ['GET', '/workspaces'],
  ['GET', DOCUMENT],
  ['DELETE', DOCUMENT],
  ['POST', '/workspaces/{ws}/imports'],
])('%s %s refuses a caller with no token, or a wrong one', async (method, path) => {
  const before = await fixture.snapshot.digest()
  for (const token of [undefined, `${fixture.callers.Admin.token}x`]) {
    const response = await call(`${method} ${path}`, { token, params: params() })
    expect(response).toMatchObject({ status: 401, body: { error: { code: 'UNAUTHENTICATED' } } })
    expect(disagreements(api, `${method} /api/v1${path}`, response)).toEqual([])
  }
  expect(await fixture.snapshot.digest()).toEqual(before)
})

test("a workspace is not there for another's token, even a site administrator's", async () => {
  const { callers, desk, otherSlug } = fixture
  for (const [token, ws] of [
    [callers.outsider.token, desk.slug],
    [await tokenOf(desk.admin), otherSlug],
  ] as const) {
    const response = await call('GET /workspaces/{ws}/documents', { token, params: { ws } })
    expect(response).toMatchObject({ status: 404, body: { error: { code: 'NOT_FOUND' } } })
    expect(JSON.stringify(response.body)).not.toMatch(CONTENT)
  }
})

test('the API offers the operations that declare a route, and no others', async () => {
  expect(ENDPOINTS.map(({ name }) => name)).toEqual([...OPERATIONS].flatMap(([name, { http }]) => (http ? [name] : [])))
  const { token } = fixture.callers['site administrator']
  for (const method of ['GET', 'POST', 'PUT', 'PATCH', 'DELETE']) {
    for (const path of ['', '/workspaces/{ws}/deskStatus']) {
      expect(await call(`${method} ${path}`, { token, params: params() })).toMatchObject({ status: 404 })
    }
  }
})

test("no call takes a field that is named as the route's segment, which Vercel would drop from the query", () => {
  const segments = readdirSync('app/api/v1').flatMap((folder) => /^\[\[\.{3}(\w+)/.exec(folder)?.[1] ?? [])
  const fields = ENDPOINTS.flatMap(({ input }) => (input instanceof z.ZodObject ? Object.keys(input.shape) : []))
  expect(segments).toHaveLength(1)
  expect(fields).toContain('path')
  expect(fields).not.toContain(segments[0])
})
