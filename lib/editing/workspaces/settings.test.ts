import { expect, test } from 'vitest'
import { uploadImage } from '@/lib/content/images/upload-image'
import { deleteCollection } from '@/lib/editing/collections/delete-collection'
import { listCollectionSizes } from '@/lib/editing/collections/list-collection-sizes'
import { previewCollectionUpdate, updateCollection } from '@/lib/editing/collections/update-collection'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { createToken } from '@/lib/identity/accounts/create-token'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { parseInput } from '@/lib/platform/parse'
import { runtimeOn } from '@/test/desk'
import { PNG } from '@/test/png'
import { seen, useDesk } from '@/test/rules'
import { getServerStatus } from './get-server-status'
import { listLocales } from './list-locale-usage'
import { updateWorkspace, updateWorkspaceSchema } from './update-workspace'

const desk = useDesk()

const both = { en: { title: 'Hello', body: '' }, de: { title: 'Hallo', body: '' } }
const news = { collection: 'news' }

/** The same person on their next request. */
const again = ({ actor }: Context) =>
  enterWorkspace(
    desk.runtime,
    { actor: { ...actor, userId: actor.id }, isSiteAdmin: false, confinedTo: null },
    desk.slug,
  )

test('only whoever manages the workspace may see or change its settings', async () => {
  for (const ctx of [desk.editor, desk.writer, desk.viewer]) {
    for (const work of [
      () => updateWorkspace(ctx, { name: 'Mine' }),
      () => previewCollectionUpdate(ctx, news),
      () => deleteCollection(ctx, news),
      () => listCollectionSizes(ctx),
      () => listLocales(ctx),
      () => getServerStatus(ctx),
    ]) {
      await expect(work()).rejects.toMatchObject({ code: 'FORBIDDEN' })
    }
  }
  expect(await again(desk.admin)).toMatchObject({ workspace: { name: 'The Daily' }, collections: { length: 2 } })
})

test('a new default zone moves no schedule, and only what changed is recorded', async () => {
  const page = await desk.draft()
  const schedule = await desk.schedule(page)
  await updateWorkspace(desk.admin, { name: 'The Daily', timeZone: 'Asia/Tokyo' })
  await desk.expectNoChange(() => updateWorkspace(desk.admin, { timeZone: 'Asia/Tokyo' }))
  expect(await desk.scheduleOf(page)).toEqual(schedule)
  const { items } = await listAudit(desk.admin, { action: 'workspace.updated' })
  expect(items.map(({ details }) => details)).toEqual([{ timeZone: 'Asia/Tokyo', previous: { timeZone: 'UTC' } }])
})

test.each([
  { locales: [] },
  { locales: ['pt-BR', 'pt-br'] },
  { locales: ['German'] },
  { timeZone: 'Mars' },
  { name: ' ' },
  { slug: 'x' },
])('a workspace cannot be given %j', (input) =>
  expect(() => parseInput(updateWorkspaceSchema, input)).toThrow(expect.objectContaining({ code: 'VALIDATION' })),
)

test('a new default locale reaches readers at once', async () => {
  const page = await desk.draft({ locales: both })
  await desk.publish(page)
  await updateWorkspace(desk.admin, { locales: ['de', 'en'] })
  expect(await desk.served(page)).toMatchObject({ title: 'Hallo' })
})

test('a removed locale stays where it was written, and cannot be added elsewhere', async () => {
  const [translated, plain] = [await desk.draft({ locales: both }), await desk.draft()]
  await desk.publish(translated)
  expect(await listLocales(desk.admin)).toEqual([
    { id: 'de', documents: 1, livePages: 1 },
    { id: 'en', documents: 2, livePages: 1 },
  ])
  await updateWorkspace(desk.admin, { locales: ['en'] })

  const editor = await again(desk.editor)
  expect(await desk.served(translated, 'de')).toMatchObject({ title: 'Hallo' })
  const locales = { ...both, de: { title: 'Servus', body: '' } }
  expect(await saveDocument(editor, { ...seen(translated), locales })).toMatchObject({ locales })
  await desk.expectRefusal(() => saveDocument(editor, { ...seen(plain), locales }), 'VALIDATION', /no locale "de"/)
})

test('the preview of a rule counts just the schedules that the rule then suspends', async () => {
  const pages = await desk.drafts(4)
  await desk.move(pages[1]!, 'in_review')
  await desk.move(pages[2]!, 'approved')
  for (const page of pages) await desk.schedule(page)
  await desk.edit(pages[3]!)

  await desk.expectNoChange(async () => {
    for (const [suspends, publishFrom] of (['draft', 'in_review', 'approved', null] as const).entries()) {
      expect(await previewCollectionUpdate(desk.admin, { ...news, publishFrom })).toEqual({
        suspends,
        needsApproval: 0,
      })
    }
  })
  await updateCollection(desk.admin, { ...news, publishFrom: 'approved' })
  expect((await listAudit(desk.admin, { action: 'schedule.suspended', actorId: desk.admin.actor.id })).total).toBe(2)
})

test('a manager who holds nothing in a collection learns no count of its documents or schedules', async () => {
  await desk.schedule(await desk.draft())
  const manager = await desk.member('Manager', ['workspace.manage', 'collections.docs.read'])
  expect(await previewCollectionUpdate(manager, { ...news, publishFrom: null })).toEqual({
    suspends: null,
    needsApproval: null,
  })
  expect(await listCollectionSizes(manager)).toMatchObject([{ documents: 0 }, { documents: null }])
  expect(await listCollectionSizes(desk.admin)).toMatchObject([{ documents: 0 }, { documents: 1 }])
  expect(await listLocales(manager)).toEqual([])
})

test('a collection is deleted only once it is empty, and its audit rows stay in sight', async () => {
  const page = await desk.draft()
  await desk.move(page, 'archived')
  await desk.expectRefusal(() => deleteCollection(desk.admin, news), 'CONFLICT', /still holds documents/)
  await deleteDocument(desk.editor, { documentId: page.id })
  await deleteCollection(desk.admin, news)

  const editor = await again(desk.editor)
  expect(editor.collections).toMatchObject([{ path: 'docs' }])
  expect((await listAudit(editor, { documentId: page.id })).total).toBe(3)
  const outsider = await desk.member('Outsider', ['audit.read', 'collections.docs.read'])
  expect((await listAudit(outsider, { documentId: page.id })).total).toBe(0)
  await desk.expectRefusal(() => deleteCollection(desk.admin, news), 'NOT_FOUND')
  await desk.expectRefusal(() => updateCollection(desk.admin, { ...news, name: 'Late' }), 'NOT_FOUND')
})

test('a collection stays while it keeps a plan private', async () => {
  const { workspace, collections } = desk.admin
  const plan = { id: crypto.randomUUID(), title: 'Merger', day: new Date('2099-01-01') }
  await desk.db.client.deliverable.create({
    data: { ...plan, workspaceId: workspace.id, collectionId: collections[1]!.id },
  })
  await desk.expectRefusal(() => deleteCollection(desk.admin, news), 'CONFLICT', /plans/)
})

test('roles and tokens lose what they held in a deleted collection, and nothing else', async () => {
  const kept = ['collections.news-2.read', 'collections.*.create']
  const member = await desk.member('Reporter', ['collections.news.read', ...kept])
  await createToken(member, { name: 'Wire', abilities: [...member.abilities] })
  await deleteCollection(desk.admin, news)
  expect((await again(member)).abilities).toEqual(kept)
  expect(await desk.db.client.apiToken.findMany()).toMatchObject([{ abilities: kept }])
})

test('a deleted collection’s images go with it, except one that a page elsewhere uses', async () => {
  const upload = () => uploadImage(desk.editor, { ...news, data: PNG })
  const used = await upload()
  await upload()
  await desk.draft({ collection: 'docs', leadImage: used.url })
  await deleteCollection(desk.admin, news)
  expect(await desk.db.client.image.findMany({ select: { id: true } })).toEqual([{ id: used.id }])
})

test('the status names the hooks loaded and what starts the sweep, and no secret', async () => {
  const statusWith = (env: Record<string, string>, config = {}) =>
    getServerStatus({ ...desk.admin, ...runtimeOn(desk.db, { env, config }) })
  const config = {
    scheduledPublication: { enabled: false },
    hooks: { beforeRead: () => true, afterStatusChange: undefined },
  }
  const status = await statusWith({ PRESSTIME_TICKER: 'off', CRON_SECRET: 'hush' }, config)
  expect(status).toMatchObject({ trigger: 'cron', hooks: ['beforeRead'], scheduler: { enabled: false } })
  expect(status.database).toEqual({
    kind: desk.db.embedded ? 'embedded' : 'server',
    version: expect.stringMatching(/^\d+\.\d+$/),
  })
  expect(JSON.stringify(status)).not.toContain('hush')
  expect(await statusWith({})).toMatchObject({ trigger: 'ticker', hooks: [] })
  expect(await statusWith({ PRESSTIME_TICKER: 'off' })).toMatchObject({ trigger: 'none' })
})
