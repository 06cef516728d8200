import { beforeEach, expect, test } from 'vitest'
import type { Context } from '@/lib/identity/access/context'
import { useDatabase } from '@/test/database'
import { openDesk, type Desk } from '@/test/desk'
import { assignSet } from './assign-set'
import { listSets } from './list-sets'

const database = useDatabase()
let desk: Desk

beforeEach(async () => {
  desk = await openDesk(database.db)
})

const names = async (by: Context) => (await listSets(by)).map(({ name }) => name)

test('adding documents to a set makes no version, suspends nothing, and audits only those that changed', async () => {
  const [scheduled, already] = [await desk.draft(), await desk.draft({ set: 'Launch' })]
  await desk.schedule(scheduled)
  expect(await assignSet(desk.writer, { ids: [scheduled.id, already.id], set: 'Launch' })).toEqual({ changed: 1 })

  expect(await desk.reload(scheduled)).toMatchObject({
    set: 'Launch',
    versionId: scheduled.versionId,
    schedule: { state: 'armed' },
  })
  expect((await desk.audit(scheduled)).at(-1)).toMatchObject({ action: 'document.updated', details: { set: 'Launch' } })
  expect(await desk.audit(already)).toHaveLength(1)
})

test('a set is listed only to those who may read one of its documents, and not once it is empty', async () => {
  const page = await desk.draft({ set: 'launch' })
  await desk.draft({ set: 'Merger', collection: 'docs' })
  expect(await names(desk.viewer)).toEqual(['launch', 'Merger'])
  expect(await names(await desk.member('News reader', ['collections.news.read']))).toEqual(['launch'])
  expect(await names((await openDesk(database.db)).admin)).toEqual([])

  await assignSet(desk.editor, { ids: [page.id], set: null })
  expect(await names(desk.viewer)).toEqual(['Merger'])
})

test('no document changes its set unless the actor may edit them all', async () => {
  const ids = [(await desk.draft()).id, (await desk.draft({ collection: 'docs' })).id]
  const newsWriter = await desk.member('News writer', ['collections.*.read', 'collections.news.update'])
  await expect(assignSet(newsWriter, { ids, set: 'Launch' })).rejects.toMatchObject({ code: 'FORBIDDEN' })
  await expect(assignSet(desk.editor, { ids: [...ids, 'gone'], set: 'Launch' })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  })
  expect(await names(desk.admin)).toEqual([])
})
