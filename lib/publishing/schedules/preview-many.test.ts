import { beforeEach, expect, test } from 'vitest'
import { assignSet } from '@/lib/editing/documents/assign-set'
import { useDatabase } from '@/test/database'
import { openDesk, type Desk } from '@/test/desk'
import { listSchedules } from './list-schedules'
import { previewMany, scheduleAsPreviewed } from './preview-many'

const database = useDatabase()
const request = { set: 'Launch', publishAt: '2055-06-03T16:30:00.000Z' }
let desk: Desk

beforeEach(async () => {
  desk = await openDesk(database.db, { env: { PRESSTIME_COHORT_LIMIT: '55' } })
})

const inSlot = async () => (await listSchedules(desk.admin, { publishAt: request.publishAt, limit: 100 })).items

test('a preview comes a page at a time, skipped pages first, and its fingerprint schedules all that it showed', async () => {
  const ready = await desk.drafts(60, { set: 'Launch' })
  const unapproved = await desk.draft({ set: 'Launch', collection: 'docs' })

  const first = await previewMany(desk.editor, request)
  const second = await previewMany(desk.editor, { ...request, cursor: Number(first.nextCursor) })
  expect(first).toMatchObject({
    scheduled: 60,
    skipped: 1,
    total: 61,
    warnings: [expect.stringContaining('at most 55')],
  })
  expect(first.items[0]).toMatchObject({ documentId: unapproved.id, reason: expect.stringContaining('approved') })
  expect([first.items.length, second.items.length, second.nextCursor]).toEqual([50, 11, null])
  expect((await previewMany(desk.editor, { ...request, outcome: 'skipped' })).total).toBe(1)
  expect(await inSlot()).toEqual([])

  const done = await scheduleAsPreviewed(desk.editor, { ...request, expectedFingerprint: first.fingerprint })
  expect(done).toEqual({ scheduled: 60, publishAt: request.publishAt, releaseId: null })
  expect((await inSlot()).map(({ versionId }) => versionId).sort()).toEqual(
    ready.map(({ versionId }) => versionId).sort(),
  )
})

test.each<[string, (page: { id: string; versionId: string }) => Promise<unknown>]>([
  ['is edited', (page) => desk.edit(page)],
  ['is scheduled', (page) => desk.schedule(page)],
  ['leaves the set', ({ id }) => assignSet(desk.editor, { ids: [id], set: null })],
  ['joins the set', () => desk.draft({ set: 'Launch' })],
])('nothing is scheduled if a page %s after the preview', async (_, change) => {
  const [page] = await desk.drafts(2, { set: 'Launch' })
  const { fingerprint } = await previewMany(desk.editor, request)
  await change(page!)
  await expect(
    scheduleAsPreviewed(desk.editor, { ...request, expectedFingerprint: fingerprint }),
  ).rejects.toMatchObject({
    code: 'STALE_VERSION',
  })
  expect(await inSlot()).toEqual([])
})

test("a writer schedules nothing, even with an editor's fingerprint", async () => {
  await desk.drafts(2, { set: 'Launch' })
  expect(await previewMany(desk.writer, request)).toMatchObject({ scheduled: 0, skipped: 2 })
  const { fingerprint } = await previewMany(desk.editor, request)
  await expect(scheduleAsPreviewed(desk.writer, { ...request, expectedFingerprint: fingerprint })).rejects.toThrow()
  expect(await inSlot()).toEqual([])
})
