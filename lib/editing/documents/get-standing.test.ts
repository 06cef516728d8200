import { expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import { getStanding } from './get-standing'
import { getVersionPair } from './get-version-pair'

const database = useDatabase()

test('an Editor is told the schedule, a Writer only that there is one, and a Viewer nothing', async () => {
  const desk = await openDesk(database.db)
  const page = await desk.draft()
  const { publishAt } = await desk.schedule(page)
  const [editor, writer, viewer] = await Promise.all(
    [desk.editor, desk.writer, desk.viewer].map((ctx) => getStanding(ctx, { documentId: page.id })),
  )
  expect(editor).toMatchObject({ document: { scheduled: true }, schedule: { publishAt } })
  expect(writer).toMatchObject({
    document: { scheduled: true, scheduledState: 'armed', schedule: null },
    schedule: null,
  })
  expect(viewer).toMatchObject({ document: { scheduled: false, scheduledState: null, schedule: null }, schedule: null })
})

test('a Writer is told that a publication waits for approval or for re-confirmation, and never its time', async () => {
  const desk = await openDesk(database.db)
  await updateCollection(desk.admin, { collection: 'news', requireSecondApprover: true })
  const page = await desk.draft()
  const { publishAt } = await desk.schedule(page)
  const told = () => getStanding(desk.writer, { documentId: page.id })
  expect((await told()).document.scheduledState).toBe('needs_approval')
  await desk.edit(page)
  expect((await told()).document.scheduledState).toBe('needs_reconfirm')
  expect(JSON.stringify(await told())).not.toContain(publishAt)
})

test('a version is compared with the one before it unless another is named', async () => {
  const desk = await openDesk(database.db)
  const first = await desk.draft()
  const third = await desk.edit(await desk.edit(first))
  const numbers = async (toVersionId: string, fromVersionId?: string) => {
    const { from, to } = await getVersionPair(desk.viewer, { documentId: first.id, fromVersionId, toVersionId })
    return [from?.number, to.number]
  }
  expect(await numbers(third.versionId)).toEqual([2, 3])
  expect(await numbers(third.versionId, first.versionId)).toEqual([1, 3])
  expect(await numbers(first.versionId)).toEqual([undefined, 1])
})

test('neither reaches a document that the actor may not read, even through one that they may', async () => {
  const desk = await openDesk(database.db)
  const [secret, open] = [await desk.draft(), await desk.draft({ collection: 'docs' })]
  const reader = await desk.member('Docs reader', ['collections.docs.read'])
  for (const attempt of [
    () => getStanding(reader, { documentId: secret.id }),
    () => getVersionPair(reader, { documentId: secret.id, toVersionId: secret.versionId }),
    () => getVersionPair(reader, { documentId: open.id, toVersionId: open.versionId, fromVersionId: secret.versionId }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'NOT_FOUND' })
  }
})
