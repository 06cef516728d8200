import { readFileSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { call, tokenOf } from '@/test/api'
import { examplesIn, openScene, type Scene } from '@/test/api-examples'
import { useDatabase } from '@/test/database'
import { openDesk, type Desk } from '@/test/desk'
import { disagreements } from '@/test/openapi'
import { ENDPOINTS } from './endpoints'
import { describeApi } from './openapi'

const database = useDatabase()
const api = describeApi('http://localhost')
const routes = ENDPOINTS.map(({ method, path }) => `${method} ${path}`)

/** For calls that must change nothing. */
let shared: Scene
let other: Desk

beforeAll(async () => {
  shared = await openScene(database.db)
  other = await openDesk(database.db)
})

/** Every exchange, refusals included, must also be as the OpenAPI document says. */
async function send(route: string, scene: Scene, token: string | undefined, params = scene.params) {
  const { body, query } = examplesIn(scene)[route]!
  const response = await call(route, { token, params, body, query })
  expect(disagreements(api, route.replace(' ', ' /api/v1'), { request: body, ...response })).toEqual([])
  return response
}

const changes = () => database.db.client.auditEvent.count()

test('every endpoint has an example and a row in the docs', () => {
  expect(Object.keys(examplesIn(shared)).sort()).toEqual(routes.toSorted())
  const docs = readFileSync('docs/api.md', 'utf8')
  expect(routes.filter((route) => !docs.includes(`\`${route.replace('/workspaces/{ws}/', '/')}\``))).toEqual([])
})

describe.each(routes)('%s', (route) => {
  test('answers with the promised fields', async () => {
    const scene = await openScene(database.db)
    const { prepare, status = 200, answer } = examplesIn(scene)[route]!
    await prepare?.()
    const response = await send(route, scene, scene.token)
    expect(response).toMatchObject({ status, body: answer })
    expect(response.headers.get('cache-control')).toBe('no-store')
    expect(JSON.stringify(response.body)).not.toMatch(/secretHash|passwordHash|userId/)
  })

  test('refuses a caller with no token, or a wrong one', async () => {
    for (const token of [undefined, `${shared.token}x`]) {
      expect(await send(route, shared, token)).toMatchObject({
        status: 401,
        body: { error: { code: 'UNAUTHENTICATED' } },
      })
    }
  })

  test('gives nothing to a token for another collection', async () => {
    const { unentitled } = examplesIn(shared)[route]!
    const token = await tokenOf(shared.desk.admin, ['collections.docs.read'])
    const before = await changes()
    const expected = typeof unentitled === 'number' ? { status: unentitled } : { status: 200, body: unentitled }
    expect(await send(route, shared, token)).toMatchObject(expected)
    expect(await changes()).toBe(before)
  })

  if (!route.startsWith('GET')) {
    test("changes nothing for a Viewer's token", async () => {
      const token = await tokenOf(shared.desk.viewer, ['collections.news.read'])
      const before = await changes()
      const { status, body } = await send(route, shared, token)
      if (route.endsWith('/bulk')) expect(body.scheduled).toBe(0)
      else if (route.includes('/schedules/')) expect(body.changed).toBe(0)
      else if (route.endsWith('/tokens')) return expect(body.abilities).toEqual(['collections.news.read'])
      else expect([403, 404]).toContain(status)
      expect(await changes()).toBe(before)
    })
  }

  if (route.includes('{ws}')) {
    test("is not there for another workspace's token, even a site administrator's", async () => {
      expect(await send(route, shared, await tokenOf(other.admin))).toMatchObject({ status: 404 })
    })
  }

  if (route.includes('{ws}') && route.includes('Id}')) {
    test('does not reach a row through another workspace', async () => {
      const params = { ...shared.params, ws: other.slug }
      expect(await send(route, shared, shared.token, params)).toMatchObject({ status: 404 })
    })
  }
})
