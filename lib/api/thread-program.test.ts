import { randomBytes, randomUUID } from 'node:crypto'
import { encode } from 'fast-png'
import { expect, test } from 'vitest'
import { listChangesInPool, mergeInPool } from '@/lib/content/diff/in-pool'
import { toContent } from '@/lib/content/documents/content'
import { readImage } from '@/lib/content/images/read-image'
import { renderBody, withAbsoluteAddresses } from '@/lib/content/markdown/render-body'
import { publicBody } from '@/lib/content/markdown/render-markdown'
import { createDocument, createDocuments } from '@/lib/editing/documents/create-documents'
import { getDocument } from '@/lib/editing/documents/get-document'
import type { StatusChangeEvent } from '@/lib/platform/config/config'
import { forChange, isCallerGone } from '@/lib/platform/db/pool/caller'
import { LIMITS } from '@/lib/platform/limits'
import type { Runtime } from '@/lib/platform/runtime'
import { exportContent } from '@/lib/transfer/export/export-content'
import { call, serve, tokenOf, type Call } from '@/test/api'
import { useDesk } from '@/test/rules'
import { useThreads } from '@/test/threads'
import { runDeskOperation } from './desk'
import { serveMcp } from './mcp/serve-mcp'

useThreads()
const desk = useDesk()

const LONG = `Some *words*, a <blink>tag</blink> and a [link](/news/a).\n\n`.repeat(10_000)

/** Calls the API as the editor, on a server with this runtime. */
async function api(route: string, rest: Call = {}, runtime: Runtime = desk.runtime) {
  serve(runtime)
  const [method, path] = route.split(' ')
  const token = await tokenOf(desk.editor)
  return call(`${method} /workspaces/{ws}${path}`, { token, params: { ws: desk.slug }, ...rest })
}

const draft = (path: string, body = LONG) => ({ collection: 'news', path, locales: { en: { title: path, body } } })

test.each(['', '<!-- a note -->'])('a long page is rendered in a thread as it is in place: %j', async (comment) => {
  const written = `Some *words* and a [link](/news/a).${comment}\n\n`.repeat(1_000)
  const rendered = await renderBody('a', written)
  expect(rendered).toEqual(publicBody(written))
  expect(await withAbsoluteAddresses('a', rendered.html, 'https://example.com/b')).toBe(
    rendered.html.replaceAll('"/news/a"', '"https://example.com/news/a"'),
  )
})

test('a large image is read whole, without what follows its end', async () => {
  const { db, collections, actor } = desk.editor
  const picture = encode({ width: 500, height: 400, data: randomBytes(500 * 400 * 4) })
  const [id, data] = [randomUUID(), Buffer.concat([picture, Buffer.from('a secret')])]
  await db.client.image.create({
    data: { id, collectionId: collections[0]!.id, type: 'image/png', data, uploaderId: actor.id },
  })
  const image = await readImage(db.client, id)
  expect([image!.type, Buffer.compare(image!.data, picture)]).toEqual(['image/png', 0])
})

test('a large batch is written whole and in order, or refused as a small one is', async () => {
  const documents = ['a', 'b', 'c', 'd', 'e'].map((path) => draft(path))
  const made = await api('POST /documents/batch', { body: { documents } })
  expect(made).toMatchObject({ status: 201, body: { items: documents.map(({ path }) => ({ path })) } })
  expect(made.body.items[4]).toMatchObject({ locales: { en: { body: LONG } }, omissions: [{ kind: 'tag' }] })

  await desk.expectNoChange(async () => {
    const taken = [...['f', 'g', 'h', 'i'].map((path) => draft(path)), draft('a')]
    await expect(createDocuments(desk.editor, { documents: taken })).rejects.toMatchObject({ code: 'CONFLICT' })
  })
  const { status, body } = await api('POST /documents/batch', { body: { documents: [draft('f'), draft('no path')] } })
  expect([status, body.error.field]).toEqual([422, 'documents.1.path'])
})

test('a long save from the desk or through MCP is answered as a short one is', async () => {
  const made = await runDeskOperation(desk.editor, createDocument, draft('long'))
  expect(made).toEqual(await getDocument(desk.editor, { documentId: (made as { id: string }).id }))

  const params = { name: 'create_page', arguments: { collection: 'news', path: 'b', title: 'B', body: LONG } }
  const request = new Request('http://localhost/mcp', {
    method: 'POST',
    headers: {
      authorization: `Bearer ${await tokenOf(desk.editor)}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  })
  expect(await (await serveMcp(desk.runtime, desk.slug, request)).text()).toMatch(/"structuredContent":.*"path":"b"/)
})

test('long texts are compared and merged in a thread as they are in place', async () => {
  const [base, ours, theirs] = [LONG, `First.\n\n${LONG}`, `${LONG}Last.`].map((body) => toContent(draft('a', body)))
  expect(await listChangesInPool('a', base!, ours!)).toMatchObject([{ added: 'First.\n\n' }])
  const { content } = await mergeInPool('a', { base: base!, ours: ours!, theirs: theirs! })
  expect(content.locales.en!.body).toBe(`First.\n\n${LONG}Last.`)
})

test("an import calls the operator's hooks and wakes the sweep in the request thread, and an export streams it back", async () => {
  const [asked, woken] = [[] as string[], [] as unknown[]]
  function beforeStatusChange({ path, to }: StatusChangeEvent) {
    asked.push(`${path} ${to}`)
    if (path === 'held') throw new Error('Not this one.')
  }
  const runtime = {
    ...desk.configured({ hooks: { beforeStatusChange } }),
    wakeSweep: (cause: unknown) => woken.push(cause),
  }
  const rows = ['Title,Date,Status,Body', 'Out,2020-01-01,published,A.', 'Held,2020-01-01,published,B.']
  const file = new File([[...rows, 'Later,2050-01-01 09:00,scheduled,C.'].join('\n')], 'plan.csv')
  const { body } = await api(
    'POST /imports',
    { body: { file, collection: 'news', backdate: true, dryRun: false } },
    runtime,
  )
  expect(body.items).toMatchObject([
    { outcome: 'published' },
    { reason: expect.stringContaining('Not this one.') },
    { outcome: 'scheduled' },
  ])
  expect(asked).toContain('out published')
  expect(woken).toEqual([{ armedFor: new Date(body.items[2].publishAt) }])

  const { headers, body: zip } = await api('GET /export')
  expect([headers.get('content-type'), zip]).toEqual(['application/zip', expect.stringContaining('news/out.md')])
})

test('exports wait behind one that is unread, are refused with 503 past the queue, and go on once it is given up', async () => {
  await createDocuments(desk.editor, {
    documents: Array.from({ length: 10 }, (_, n) => draft(`page-${n}`, 'a '.repeat(200_000))),
  })
  const download = () => runDeskOperation(desk.editor, exportContent, {}) as Promise<Response>
  const unread = await download()
  const waiting = Array.from({ length: LIMITS.waitingTransfers }, () => download().then(({ body }) => body!.cancel()))
  const { status, headers } = await api('GET /export')
  expect([status, headers.get('retry-after')]).toEqual([503, '30'])
  expect((await api('GET /schedules/export')).status).toBe(200)
  await unread.body!.cancel()
  await Promise.all(waiting)
  expect((await (await download()).arrayBuffer()).byteLength).toBeGreaterThan(4_000_000)
})

test("a desk's change is dropped if its caller leaves while it waits, and is finished if it has begun", async () => {
  const gone = new AbortController()
  const create = (path: string) =>
    forChange(gone.signal, () => runDeskOperation(desk.editor, createDocument, draft(path, 'a '.repeat(300_000))))
  const [begun, waiting] = [create('begun'), create('waiting').catch(isCallerGone)]
  gone.abort()
  expect([await begun, await waiting]).toMatchObject([{ path: 'begun' }, true])
  const where = { path: { in: ['begun', 'waiting'] } }
  expect(await desk.editor.db.client.version.count({ where })).toBe(1)
})
