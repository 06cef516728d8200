import { createClient, PresstimeError } from '@/lib/api/client/index'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace } from '@/lib/identity/access/context'
import { createToken } from '@/lib/identity/accounts/create-token'
import { freePort } from '@/test/launcher'
import { disagreements } from '@/test/openapi'
import { ADMIN, CRON_SECRET } from './support/app'
import { revise, write } from './support/content'
import { FAR_AHEAD } from './support/editor'
import { expect, hasServer, test } from './support/fixtures'
import { sdkOf } from './support/programs'

test('a collection schedules, confirms and cancels, and gives null where there is no schedule', async ({
  workspace,
}) => {
  const posts = sdkOf(workspace).collection('posts')
  const page = await posts.create({ path: 'launch', locales: { en: { title: 'Launch', body: 'Soon.' } } })
  expect([await posts.getScheduledPublish(page.id), await posts.cancelScheduledPublish(page.id)]).toEqual([null, null])

  const armed = await posts.schedulePublish(page.id, {
    publishAt: new Date(FAR_AHEAD),
    expectedVersionId: page.versionId,
  })
  expect(armed).toMatchObject({ state: 'armed', publishAt: FAR_AHEAD })
  const { versionId } = await revise(workspace, page)
  expect(await posts.getScheduledPublish(page.id)).toMatchObject({ state: 'needs_reconfirm' })
  await expect(posts.confirmScheduledPublish(page.id, page.versionId)).rejects.toMatchObject({
    code: 'STALE_VERSION',
    status: 409,
  })
  expect(await posts.confirmScheduledPublish(page.id, { expectedVersionId: versionId })).toMatchObject({
    state: 'armed',
    versionId,
  })
  expect(await posts.cancelScheduledPublish(page.id)).toMatchObject({ versionId })
  expect(await posts.getScheduledPublish(page.id)).toBeNull()
})

test('a request, a correction, a takedown and an undo are each asked for by one client, and approved by another', async ({
  app,
  workspace,
}) => {
  await workspace.api.post('/collections', { path: 'legal', name: 'Legal', requireSecondApprover: true })
  const { token } = await app.withRuntime(async (runtime) => {
    const user = await runtime.db.client.user.findUniqueOrThrow({ where: { email: workspace.members.Editor.email } })
    const ctx = await enterWorkspace(runtime, principalOf(user), workspace.slug)
    return createToken(ctx, { name: 'Second', abilities: [...ctx.abilities] })
  })
  const [first, second] = [sdkOf(workspace), createClient({ url: app.url, workspace: workspace.slug, token })]
  const [asks, approves] = [first.collection('legal'), second.collection('legal')]
  const expectLive = (body: string) => expect.poll(async () => (await asks.getLive('terms'))?.body).toBe(body)
  const text = (body: string) => ({ en: { title: 'Terms', body } })

  const { id, versionId } = await asks.create({ path: 'terms', locales: text('One.') })
  await asks.requestPublish(id, { expectedVersionId: versionId })
  await expect(asks.confirmScheduledPublish(id, versionId)).rejects.toMatchObject({ status: 403 })
  await approves.confirmScheduledPublish(id, versionId)
  await expectLive('One.')

  const correct = (body: string) =>
    first.corrections.create(id, { expectedLiveVersionId: versionId, locales: text(body) })
  await correct('Wrong.')
  expect(await first.corrections.cancel(id)).toMatchObject({ kind: 'correct' })
  expect(await first.corrections.get(id)).toBeNull()
  await correct('Two.')
  await second.corrections.approve(id, { expectedVersionId: (await second.corrections.get(id))!.versionId })
  await expectLive('Two.')

  await asks.scheduleUnpublish(id, { unpublishAt: new Date(FAR_AHEAD) })
  expect(await approves.confirmScheduledUnpublish(id)).toMatchObject({ state: 'armed', unpublishAt: FAR_AHEAD })
  await asks.cancelScheduledUnpublish(id)
  expect(await asks.getScheduledUnpublish(id)).toBeNull()

  const [correction] = (await first.deployments.list()).items
  await first.deployments.cancel((await first.deployments.revert(correction.id)).id)
  await second.deployments.approve((await first.deployments.revert(correction.id)).id)
  await expectLive('One.')
})

test('a list is one page when awaited, and every item when iterated', async ({ workspace }) => {
  await write(workspace, ['A', 'B', 'C', 'D', 'E'])
  const list = sdkOf(workspace).collection('posts').list({ limit: 2 })
  expect(await list).toMatchObject({ items: [{ title: 'E' }, { title: 'D' }], total: 5 })
  const titles = []
  for await (const { title } of list) titles.push(title)
  expect(titles).toEqual(['E', 'D', 'C', 'B', 'A'])
})

test('documents go from a batch to the live site and off it, and are read with no token', async ({
  app,
  workspace,
}) => {
  const { documents, schedules, deployments } = sdkOf(workspace)
  const reader = createClient({ url: `${app.url}/`, workspace: workspace.slug }).collection('posts')
  const path = 'guides/入門&more'
  const [{ id, versionId }] = await documents.createMany([
    { collection: 'posts', path, locales: { en: { title: 'Start', body: 'One.' } } },
  ])
  const saved = await documents.save(id, { expectedVersionId: versionId, byline: 'The desk' })
  await documents.changeStatus(id, { expectedVersionId: saved.versionId, status: 'approved' })
  expect(await documents.versions(id)).toMatchObject({ total: 2 })
  expect(await documents.version(id, versionId)).toMatchObject({ byline: null })
  expect(await reader.getLive(path)).toBeNull()

  await schedules.bulk({
    ids: [id],
    wallTime: '2020-01-01T09:00',
    timeZone: 'Asia/Tokyo',
    backdate: true,
    dryRun: false,
  })
  await expect
    .poll(() => reader.getLive(path))
    .toMatchObject({ byline: 'The desk', publishedAt: '2020-01-01T00:00:00.000Z' })
  expect(await reader.listLive()).toMatchObject({ total: 1 })
  const [deployment] = (await deployments.list()).items
  expect(await deployments.get(deployment.id)).toMatchObject({ status: 'live' })
  expect(await deployments.pages(deployment.id)).toMatchObject({ items: [{ documentId: id }] })
  await expect(deployments.retry(deployment.id)).rejects.toMatchObject({ code: 'INVALID_TRANSITION' })

  await documents.unpublish(id)
  expect(await reader.getLive(path)).toBeNull()
  await documents.delete(id)
  await expect(documents.get(id)).rejects.toMatchObject({ code: 'NOT_FOUND' })
})

test('every error carries its code, and a wrong address never passes for no schedule', async ({ app, workspace }) => {
  const [page] = await write(workspace, ['Launch'])
  const posts = sdkOf(workspace).collection('posts')
  const twice = posts.schedulePublish(page.id, {
    wallTime: '2038-11-07T01:30',
    timeZone: 'America/New_York',
    expectedVersionId: page.versionId,
  })
  await expect(twice).rejects.toBeInstanceOf(PresstimeError)
  await expect(twice).rejects.toMatchObject({
    code: 'TIME_AMBIGUOUS',
    candidates: ['2038-11-07T05:30:00.000Z', '2038-11-07T06:30:00.000Z'],
  })

  const cancel = (options: object, id = page.id) =>
    createClient({ url: app.url, token: ADMIN.token, workspace: workspace.slug, ...options })
      .collection('posts')
      .cancelScheduledPublish(id)
  await expect(cancel({ workspace: 'other' })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await expect(cancel({}, crypto.randomUUID())).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await expect(cancel({}, '..')).rejects.toMatchObject({ code: 'VALIDATION' })
  await expect(cancel({ token: async () => 'wrong' })).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
  await expect(cancel({ url: `${app.url}/nowhere` })).rejects.toMatchObject({ code: 'NETWORK', status: 404 })
  await expect(cancel({ url: `http://127.0.0.1:${await freePort()}` })).rejects.toMatchObject({ code: 'NETWORK' })
})

test('the routes outside the management API answer as the served document says', async ({ app, workspace }) => {
  const [{ id, versionId }] = await write(workspace, ['Launch'])
  await sdkOf(workspace).documents.changeStatus(id, { expectedVersionId: versionId, status: 'published' })
  const document = await (await fetch(`${app.url}/api/v1/openapi.json`)).json()
  const content = '/api/v1/content/{ws}/{collection}'
  for (const path of [content, `${content}/{path}`, '/api/health', '/api/health/scheduler', '/api/cron/sweep']) {
    const address = path.replace('{ws}', workspace.slug).replace('{collection}', 'posts').replace('{path}', 'launch')
    const response = await fetch(app.url + address, { headers: { authorization: `Bearer ${CRON_SECRET}` } })
    expect(disagreements(document, `GET ${path}`, { status: 200, body: await response.json() }), path).toEqual([])
  }
})

test("a token's limit holds across instances, and the open routes have none", async ({ startApp }) => {
  test.skip(!hasServer)
  const env = { PRESSTIME_CALLS_PER_MINUTE: '2' }
  const first = await startApp({ env })
  const second = await startApp({ env, database: first })
  const ask = ({ url }: { url: string }) =>
    createClient({ url, token: ADMIN.token, workspace: 'none' })
      .documents.list()
      .then(null, (error) => error)
  expect([await ask(first), await ask(second), await ask(first)]).toMatchObject([
    { code: 'NOT_FOUND' },
    { code: 'NOT_FOUND' },
    { code: 'RATE_LIMITED', status: 429, retryAfterSeconds: expect.any(Number) },
  ])
  const headers = { authorization: `Bearer ${ADMIN.token}` }
  expect((await fetch(`${second.url}/api/v1/content/none/posts`, { headers })).status).toBe(404)
})
