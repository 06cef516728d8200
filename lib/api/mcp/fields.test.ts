import { beforeEach, expect, test } from 'vitest'
import { call, serve, tokenOf } from '@/test/api'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import { withChecks } from '@/test/rules'
import { serveMcp } from './serve-mcp'

const database = useDatabase()
beforeEach(database.empty)

const FIELDS = { price: 29, sku: 'A1', none: null, size: { width: 1, height: 2 }, tags: ['a', 'b'] }

/** Stands for a number that JavaScript cannot hold, and so cannot send as one. */
const LONG = '1234567890123456789'
const asJson = (value: object) => JSON.stringify(value).replace(`"${LONG}"`, LONG)

async function open() {
  const desk = withChecks(await openDesk(database.db))
  const page = await desk.publish(await desk.draft({ locales: { en: { title: 'Lamp', body: '', fields: FIELDS } } }))
  const token = await tokenOf(desk.editor)
  async function use(name: string, input: object) {
    const accept = 'application/json, text/event-stream'
    const request = new Request('http://localhost/', {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', accept },
      body: asJson({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } }),
    })
    const text = await (await serveMcp(desk.runtime, desk.slug, request)).text()
    return JSON.parse(JSON.parse(/\{.*\}/.exec(text)![0]).result.content[0].text)
  }
  const tools = {
    edit_page: { documentId: page.id, expectedVersionId: page.versionId },
    correct_live_page: { documentId: page.id, expectedLiveVersionId: page.versionId, confirm: true },
  }
  return { desk, page, token, use, tools }
}

test.each(['edit_page', 'correct_live_page'] as const)('%s changes the fields given, and no others', async (name) => {
  const { desk, page, use, tools } = await open()
  await use(name, { ...tools[name], fields: { price: 39, sku: null, size: { width: 3 }, tags: ['c'] } })
  expect((await desk.reload(page)).locales.en!.fields).toEqual({
    price: 39,
    none: null,
    size: { width: 3, height: 2 },
    tags: ['c'],
  })
})

test('a number that cannot be kept is refused by its name, through MCP and the API alike', async () => {
  const { desk, page, token, use, tools } = await open()
  const fields = { order: { ids: [1, LONG] } }
  const text = { title: 'New', body: '', fields }
  const error = { code: 'VALIDATION', message: expect.stringMatching(/fields\.order\.ids\.1: .* Put it in quotes/) }

  const calls = { ...tools, create_page: { collection: 'news', path: 'new' } }
  for (const [name, input] of Object.entries(calls))
    expect(await use(name, { ...input, ...text })).toMatchObject({ error })

  serve(desk.runtime)
  const raw = asJson({ expectedVersionId: page.versionId, locales: { en: text } })
  const params = { ws: desk.slug, documentId: page.id }
  expect((await call('PUT /workspaces/{ws}/documents/{documentId}', { token, params, raw })).body).toMatchObject({
    error,
  })
  expect(await database.db.client.version.count()).toBe(1)
})
