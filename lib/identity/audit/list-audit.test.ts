import { expect, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { readInPairs, useDesk } from '@/test/rules'
import { browseAudit } from './browse-audit'
import { listAudit } from './list-audit'

const desk = useDesk()

test('rows are paged newest first, and those of one instant appear once each', async () => {
  const pages = await desk.drafts(11)
  const rows = await readInPairs((paging) => listAudit(desk.editor, { action: 'document.created', ...paging }))
  expect(rows.map(({ documentId }) => documentId)).toEqual(pages.map(({ id }) => id).reverse())
})

test('rows are found by document, actor and time', async () => {
  const page = await desk.draft()
  await desk.move(page, 'in_review', desk.writer)
  const { items } = await listAudit(desk.editor, { actorId: desk.writer.actor.id })
  expect(items).toMatchObject([{ action: 'document.status_changed', details: { from: 'draft', to: 'in_review' } }])

  const { at } = items[0]!
  const total = async (filter: object) => (await listAudit(desk.editor, { documentId: page.id, ...filter })).total
  expect(await total({})).toBe(2)
  expect(await total({ actorId: desk.writer.actor.id, from: at })).toBe(1)
  expect(await total({ actorId: desk.writer.actor.id, to: at })).toBe(0)
  expect(await total({ documentId: 'not-an-id' })).toBe(0)
})

test('the screen tells apart pages with one title, even once one is deleted', async () => {
  const locales = { en: { title: 'Prices', body: 'Ten.' } }
  const [old] = [
    await desk.draft({ path: 'old', locales }),
    await desk.draft({ collection: 'docs', path: 'new', locales }),
  ]
  await deleteDocument(desk.admin, { documentId: old.id })
  const { items } = await browseAudit(desk.editor, { action: 'document.created' })
  expect(items.map(({ address }) => address)).toEqual(['docs/new', 'news/old'])
})

test('a row keeps the names that the person and the page had, and the database refuses to change it', async () => {
  const page = await desk.draft()
  await desk.edit(page)
  await desk.db.client.user.update({ where: { id: desk.editor.actor.id }, data: { name: 'Renamed' } })
  await expect(desk.db.client.auditEvent.updateMany({ data: { actorName: 'Other' } })).rejects.toThrow(/never change/)
  const [row] = (await listAudit(desk.admin, { action: 'document.created' })).items
  expect(row?.documentTitle).toBe('Page 1')
  expect(row?.actor).toEqual({ type: 'user', id: desk.editor.actor.id, name: 'Editor' })
})
