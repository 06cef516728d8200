import { expect, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import type { Context } from '@/lib/identity/access/context'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { LIMITS } from '@/lib/platform/limits'
import { parseInput } from '@/lib/platform/parse'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import { createDeliverable, createDeliverables } from './create-deliverables'
import { deleteDeliverable } from './delete-deliverable'
import { getCalendar } from './get-calendar'
import { getDeliverable, listDeliverables } from './list-deliverables'
import { listOwners } from './owners'
import { updateDeliverable } from './update-deliverable'

const database = useDatabase()
const plan = { title: 'Copy due', day: '2099-06-10' }
const titles = async (ctx: Context) => (await listDeliverables(ctx, {})).items.map(({ title }) => title)

test('a deliverable is planned, moved and deleted on the record, and its document is untouched', async () => {
  const desk = await openDesk(database.db)
  const page = await desk.draft()
  await desk.schedule(page)
  const before = await desk.reload(page)

  const { id: deliverableId, ...made } = await createDeliverable(desk.writer, { ...plan, documentId: page.id })
  expect(made).toMatchObject({ ...plan, owner: { name: 'Writer' }, document: { title: 'Page 1' }, collection: 'news' })
  const moved = await updateDeliverable(desk.editor, { deliverableId, day: '2099-06-12' })
  expect(moved).toMatchObject({ ...made, day: '2099-06-12' })
  await updateDeliverable(desk.editor, { deliverableId, day: '2099-06-12' })
  await deleteDeliverable(desk.writer, { deliverableId })

  await expect(getDeliverable(desk.admin, { deliverableId })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  expect((await desk.audit(page)).slice(2)).toMatchObject([
    { action: 'deliverable.created', actorName: 'Writer', details: plan },
    { action: 'deliverable.updated', actorName: 'Editor', details: { day: '2099-06-12', previousDay: plan.day } },
    { action: 'deliverable.deleted', details: { title: plan.title } },
  ])
  expect(await desk.reload(page)).toEqual(before)
})

test('null takes away an owner or a document, and the collection stays until it is taken away too', async () => {
  const desk = await openDesk(database.db)
  const { id } = await createDeliverable(desk.editor, { ...plan, documentId: (await desk.draft()).id })
  const cleared = await updateDeliverable(desk.editor, { deliverableId: id, ownerId: null, documentId: null })
  expect(cleared).toEqual({ id, ...plan, owner: null, document: null, collection: 'news' })
  expect(await updateDeliverable(desk.editor, { deliverableId: id, collection: null })).toMatchObject({
    collection: null,
  })
})

test("a document's deliverable is hidden from those who may not read it, even once the document is deleted", async () => {
  const desk = await openDesk(database.db)
  const outsider = await desk.member('Docs writer', ['collections.docs.read', 'collections.docs.update', 'audit.read'])
  const page = await desk.draft()
  const { id: deliverableId } = await createDeliverable(desk.editor, { ...plan, title: 'Secret', documentId: page.id })
  await createDeliverable(desk.editor, plan)
  await expect(createDeliverable(outsider, { ...plan, documentId: page.id })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  })
  await deleteDocument(desk.admin, { documentId: page.id })

  expect(await titles(desk.viewer)).toEqual(['Secret', plan.title])
  expect(await titles(outsider)).toEqual([plan.title])
  expect(await titles(await desk.member('Auditor', ['audit.read']))).toEqual([])
  const seen = [
    await listAudit(outsider, {}),
    await getCalendar(outsider, { from: plan.day, days: 1, timeZone: 'UTC' }),
  ]
  expect(JSON.stringify(seen)).not.toContain('Secret')
  await expect(updateDeliverable(outsider, { deliverableId, documentId: null })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  })
})

test('someone who may only read a collection cannot plan for it', async () => {
  const desk = await openDesk(database.db)
  const docsWriter = await desk.member('Docs writer', ['collections.*.read', 'collections.docs.update'])
  const documentId = (await desk.draft()).id
  const { id: deliverableId } = await createDeliverable(desk.editor, { ...plan, documentId })
  const own = await createDeliverable(docsWriter, plan)
  for (const attempt of [
    () => createDeliverable(desk.viewer, plan),
    () => updateDeliverable(desk.viewer, { deliverableId: own.id, title: 'Mine' }),
    () => listOwners(desk.viewer),
    () => createDeliverable(docsWriter, { ...plan, documentId }),
    () => createDeliverable(docsWriter, { ...plan, collection: 'news' }),
    () => updateDeliverable(docsWriter, { deliverableId: own.id, documentId }),
    () => updateDeliverable(docsWriter, { deliverableId, documentId: null }),
    () => deleteDeliverable(docsWriter, { deliverableId }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'FORBIDDEN' })
  }
})

test('an owner must be a member, but one who has left keeps what they had', async () => {
  const [desk, other] = [await openDesk(database.db), await openDesk(database.db)]
  expect((await listOwners(desk.writer)).map(({ name }) => name)).toEqual(['Admin', 'Editor', 'Viewer', 'Writer'])
  const { id: deliverableId } = await createDeliverable(desk.writer, plan)
  await expect(updateDeliverable(desk.editor, { deliverableId, ownerId: other.editor.actor.id })).rejects.toThrow(
    'Choose a member',
  )
  const ownerId = desk.writer.actor.id
  await database.db.client.membership.deleteMany({ where: { userId: ownerId } })
  expect(await updateDeliverable(desk.editor, { deliverableId, ownerId, title: 'Later' })).toMatchObject({
    owner: { name: 'Writer' },
  })
})

test('a batch is made whole and in order, or not at all', async () => {
  const desk = await openDesk(database.db)
  const deliverables = Array.from({ length: LIMITS.batchDeliverables }, (_, n) => ({ ...plan, title: `Plan ${n}` }))
  expect(() => parseInput(createDeliverables.input, { deliverables: [...deliverables, plan] })).toThrow('at most 1,000')
  await expect(
    createDeliverables(desk.editor, { deliverables: [plan, { ...plan, ownerId: 'nobody' }] }),
  ).rejects.toThrow('ownerId')
  expect(await titles(desk.editor)).toEqual([])

  expect((await createDeliverables(desk.editor, { deliverables })).items).toMatchObject(deliverables)
  expect((await listDeliverables(desk.editor, { from: plan.day, to: plan.day })).total).toBe(deliverables.length)
  expect((await listDeliverables(desk.editor, { to: '2099-06-09' })).total).toBe(0)
})
