import { expect } from 'vitest'
import { createClient, PresstimeError } from '@/lib/api/client/index'
import { ADMIN } from '@/test/http/api'
import { mcpOf, sdkOf } from '@/test/http/clients'
import { useLoopback } from '@/test/http/loopback'
import { FAR_AHEAD, revise, write } from '@/test/http/pages'
import { tokenOfMember } from '@/test/http/workspace'
import { freePort } from '@/test/launcher'
import { startReceiver } from '@/test/receiver'
import { sweepDue } from '@/test/sweep'

const test = useLoopback()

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

test('a release is built, edited, merged over a conflict, scheduled and split', async ({ workspace }) => {
  const { releases, documents, corrections, preview } = sdkOf(workspace)
  const [page, late] = await write(workspace, ['Prices', 'Late'])
  const text = (body: string) => ({ locales: { en: { title: 'Prices', body } } })
  await documents.changeStatus(page.id, { status: 'published', expectedVersionId: page.versionId })
  const { id: release } = await releases.create({ name: 'Sale' })
  const saved = await documents.save(page.id, { release, expectedVersionId: page.versionId, ...text('The sale text.') })
  await corrections.create(page.id, { expectedLiveVersionId: page.versionId, ...text('The mended text.') })

  const [live, stop] = await documents.timeline(page.id)
  expect(stop).toMatchObject({ releaseId: release, baseChanged: true })
  const merge = { release, expectedVersionId: saved.versionId }
  await expect(documents.merge(page.id, merge)).rejects.toMatchObject({
    conflicts: [{ ours: 'sale', theirs: 'mended' }],
  })
  await documents.merge(page.id, { ...merge, previousVersionId: live!.versionId!, choices: [{ text: 'best' }] })
  expect(await documents.get(page.id, { release })).toMatchObject(text('The best text.'))

  expect(await preview({ release }).get('posts', 'prices')).toMatchObject({ body: 'The best text.' })
  const link = await releases.shareLinks.create(release, {})
  expect((await releases.shareLinks.list(release)).items).toMatchObject([{ id: link.id }])

  await releases.addItems(release, { ids: [late.id] })
  const shown = async () => ({ expectedFingerprint: (await releases.get(release)).fingerprint })
  await releases.schedule(release, { publishAt: new Date(FAR_AHEAD), ...(await shown()) })
  await revise(workspace, late)
  const { remainder } = await releases.split(release, await shown())
  expect((await releases.items(remainder!.id)).items).toMatchObject([{ documentId: late.id }])
  expect((await releases.list({ state: 'armed' })).items).toMatchObject([{ id: release, publishAt: FAR_AHEAD }])
})

test('a request, a correction, a takedown and an undo are each asked for by one client, and approved by another', async ({
  app,
  workspace,
}) => {
  await workspace.api.post('/collections', { path: 'legal', name: 'Legal', requireSecondApprover: true })
  const token = await tokenOfMember(app.runtime, workspace, 'Editor')
  const [first, second] = [sdkOf(workspace), createClient({ url: app.url, workspace: workspace.slug, token })]
  const [asks, approves] = [first.collection('legal'), second.collection('legal')]
  async function expectLive(body: string) {
    await sweepDue(app.runtime)
    expect(await asks.getLive('terms')).toMatchObject({ body })
  }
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
  await sweepDue(app.runtime)
  expect(await reader.getLive(path)).toMatchObject({ byline: 'The desk', publishedAt: '2020-01-01T00:00:00.000Z' })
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

test('the SDK reaches every call of a webhook', async ({ workspace }) => {
  const receiver = await startReceiver()
  const { webhooks } = sdkOf(workspace)
  const { id, secret } = await webhooks.create({ url: receiver.url, events: ['deployment.live'] })
  expect((await webhooks.rotateSecret(id)).secret).not.toBe(secret)
  const sent = await webhooks.test(id)
  expect(await webhooks.deliveries(id, { state: 'delivered' })).toMatchObject({ items: [{ id: sent.id }], total: 1 })
  expect(await webhooks.delivery(id, sent.id)).toEqual(sent)
  expect(await webhooks.replay(id, sent.id)).toMatchObject({ id: sent.id })
  expect(await webhooks.replayFailed(id)).toEqual({ replayed: 0 })
  expect(await webhooks.update(id, { enabled: false })).toMatchObject({ health: 'off' })
  await webhooks.delete(id)
  await expect(webhooks.get(id)).rejects.toMatchObject({ code: 'NOT_FOUND' })
  await receiver.stop()
})

test('programs preview and share through the SDK and MCP', async ({ workspace }) => {
  const { id: documentId, versionId } = await workspace.api.post('/documents', {
    collection: 'posts',
    path: 'opening-day',
    locales: { en: { title: 'Opening day', body: 'Monday.' }, fr: { title: 'Ouverture', body: 'Lundi.' } },
  })
  await workspace.api.put(`/documents/${documentId}/schedule`, { publishAt: FAR_AHEAD, expectedVersionId: versionId })
  const { preview, shareLinks } = sdkOf(workspace)
  expect(await preview().get('posts', 'opening-day')).toBeNull()
  expect(await preview().outlook()).toMatchObject({ nextSlot: FAR_AHEAD })
  expect(await preview(new Date(FAR_AHEAD)).get('posts', 'opening-day', { locale: 'fr' })).toMatchObject({
    title: 'Ouverture',
  })
  expect(await preview({ wallTime: '2038-06-11T06:00', timeZone: 'Europe/Paris' }).list()).toMatchObject({ total: 1 })

  const { use } = await mcpOf(workspace)
  expect(await use('preview_site', { at: FAR_AHEAD })).toMatchObject({ slot: { added: 1 }, pages: { total: 1 } })
  expect(
    await use('preview_page', { at: FAR_AHEAD, collection: 'posts', path: 'opening-day', locale: 'fr' }),
  ).toMatchObject({ body: 'Lundi.' })
  expect(await use('share_page', { documentId, versionId })).toMatchObject({ title: 'Opening day', link: null })
  expect(await shareLinks.list(documentId)).toMatchObject({ total: 0 })

  const { link: first } = await use('share_page', { documentId, versionId, confirm: true })
  const second = await shareLinks.create(documentId, { versionId })
  expect((await use('list_share_links', { documentId })).items).toHaveLength(2)
  await shareLinks.revoke(documentId, first.id)
  await use('revoke_share_link', { documentId, linkId: second.id })
  expect(await shareLinks.list(documentId)).toMatchObject({ total: 0 })
})

test("a token's limit is told with the time to wait, and the open routes have none", async ({ app }) => {
  app.runtime.settings.callsPerMinute = 2
  const ask = () =>
    createClient({ url: app.url, token: ADMIN.token, workspace: 'none' })
      .documents.list()
      .then(null, (error) => error)
  expect([await ask(), await ask(), await ask()]).toMatchObject([
    { code: 'NOT_FOUND' },
    { code: 'NOT_FOUND' },
    { code: 'RATE_LIMITED', status: 429, retryAfterSeconds: expect.any(Number) },
  ])
  const headers = { authorization: `Bearer ${ADMIN.token}` }
  expect((await fetch(`${app.url}/api/v1/content/none/posts`, { headers })).status).toBe(404)
})
