import { describe, expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { hasServer } from '@/test/database'
import { useDesk } from '@/test/rules'
import { correctLive } from './correct-live'
import { createDocument, createDocuments } from './create-documents'
import { saveAndReconfirm } from './save-and-reconfirm'
import { saveDocument } from './save-document'

const desk = useDesk()

const saying = (body: string) => ({ locales: { en: { title: 'Launch', body } } })
const page = { collection: 'news', path: 'launch', set: 'Spring', idempotencyKey: 'one', ...saying('Soon.') }
const change = ({ id, versionId }: { id: string; versionId: string }) => ({
  documentId: id,
  expectedVersionId: versionId,
  idempotencyKey: 'one',
  ...saying('Today.'),
})
const naming = ({ id, versionId, versionNumber }: { id: string; versionId: string; versionNumber: number }) => ({
  code: 'CONFLICT',
  details: { saved: { documentId: id, versionId, versionNumber } },
})

test('a create that is sent again with its key finds what it made, also in a batch', async () => {
  const made = await createDocument(desk.writer, page)
  expect(await createDocument(desk.writer, page)).toEqual(made)
  const documents = [{ ...page, path: 'other', idempotencyKey: 'two' }, page]
  expect((await createDocuments(desk.writer, { documents })).items).toMatchObject([{ path: 'other' }, made])
  await desk.expectRefusal(() => createDocuments(desk.writer, { documents: [page, page] }), 'VALIDATION', /of its own/)
})

test('sent again with other text, or after a save, it changes nothing and names what it made', async () => {
  const made = await createDocument(desk.writer, page)
  for (const other of [saying('More.'), { path: 'moved' }, { collection: 'docs' }, { set: null }]) {
    await expect(createDocument(desk.writer, { ...page, ...other })).rejects.toMatchObject(naming(made))
  }
  await desk.edit(made)
  await expect(createDocument(desk.writer, page)).rejects.toMatchObject(naming(made))
})

test("one person's key finds nothing of another's", async () => {
  const made = await createDocument(desk.writer, page)
  await desk.expectRefusal(() => createDocument(desk.editor, page), 'CONFLICT', /uses the path/)
  await saveDocument(desk.writer, change(made))
  await desk.expectRefusal(() => saveDocument(desk.editor, change(made)), 'STALE_VERSION')
})

test('a save that is sent again answers as it did, and never overwrites or hands over what came after', async () => {
  const input = change(await desk.draft())
  const saved = await saveDocument(desk.writer, input)
  expect(await saveDocument(desk.writer, input)).toEqual(saved)
  for (const other of [saying('More.'), { set: 'Spring' }]) {
    await expect(saveDocument(desk.writer, { ...input, ...other })).rejects.toMatchObject(naming(saved))
  }
  await desk.edit(saved)
  await expect(saveDocument(desk.writer, input)).rejects.toMatchObject(naming(saved))
})

test('a save that re-confirms can be sent again, and a plain save does not pass for one', async () => {
  const [first, second] = [await desk.draft(), await desk.draft()]
  for (const each of [first, second]) await desk.schedule(each)
  const saved = await saveAndReconfirm(desk.editor, change(first))
  expect(await saveAndReconfirm(desk.editor, change(first))).toEqual(saved)
  await saveDocument(desk.editor, change(second))
  await desk.expectRefusal(() => saveAndReconfirm(desk.editor, change(second)), 'STALE_VERSION')
})

test.each([false, true])('a correction can be sent again, with a second approver %s', async (requireSecondApprover) => {
  const live = await desk.publish(await desk.draft())
  await updateCollection(desk.admin, { collection: 'news', requireSecondApprover })
  const editor = await desk.member('Corrector', [...desk.editor.abilities])
  const input = { documentId: live.id, expectedLiveVersionId: live.versionId, idempotencyKey: 'one', ...saying('Fix.') }
  const corrected = await correctLive(editor, input)
  expect(await correctLive(editor, input)).toEqual(corrected)
  await expect(correctLive(editor, { ...input, ...saying('Other.') })).rejects.toMatchObject(naming(corrected))
})

describe.skipIf(!hasServer)('a retry that overtakes its call', () => {
  test('makes one document, and one version', async () => {
    const [made, ...others] = await Promise.all([1, 2, 3].map(() => createDocument(desk.writer, page)))
    expect(others).toEqual([made, made])
    const saves = await Promise.all([1, 2, 3].map(() => saveDocument(desk.writer, change(made!))))
    expect(saves.map(({ versionNumber }) => versionNumber)).toEqual([2, 2, 2])
  })
})
