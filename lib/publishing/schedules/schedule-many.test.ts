import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { parseInput } from '@/lib/platform/parse'
import { openDesk, runtimeOn } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { listSchedules } from './list-schedules'
import { scheduleMany, scheduleManySchema, type BulkResult } from './schedule-many'

const desk = useDesk()
const publishAt = '2099-01-01T09:00:00.000Z'

const call = async (input: object, by = desk.editor) =>
  scheduleMany(by, parseInput(scheduleManySchema, { publishAt, ...input }))

/** Previews and then schedules, and checks that the preview wrote nothing and told the truth. */
async function bulk(input: object, by = desk.editor) {
  let preview: BulkResult | undefined
  await desk.expectNoChange(async () => (preview = await call(input, by)))
  const result = await call({ ...input, dryRun: false }, by)
  expect(preview).toEqual({ ...result, dryRun: true })

  const scheduled = result.items.filter(({ outcome }) => outcome === 'scheduled')
  expect([result.scheduled, result.skipped]).toEqual([scheduled.length, result.items.length - scheduled.length])
  for (const { documentId, versionId } of scheduled) {
    expect(await desk.scheduleOf({ id: documentId })).toMatchObject({ state: 'armed', versionId, publishAt })
  }
  return result
}

const outcomes = ({ items }: BulkResult) => items.map(({ outcome, reason }) => reason ?? outcome)
const saying = (words: string) => expect.stringContaining(words)

test('ids are answered once each and in order, with a reason for every page that is skipped', async () => {
  const [armed, suspended] = [await desk.draft(), await desk.draft()]
  await desk.schedule(armed)
  await desk.schedule(suspended)
  await desk.edit(suspended)
  const cases = [
    [await desk.edit(await desk.publish(await desk.draft())), 'scheduled'],
    [await desk.move(await desk.draft({ collection: 'docs' }), 'approved'), 'scheduled'],
    [await desk.publish(await desk.draft()), saying('no unpublished changes')],
    [await desk.move(await desk.draft(), 'archived'), saying('archived')],
    [await desk.draft({ collection: 'docs' }), saying('must be approved')],
    [armed, saying('already has a schedule')],
    [suspended, saying('already has a schedule')],
    [await (await openDesk(desk.db)).draft(), saying('no such document')],
    [{ id: randomUUID() }, saying('no such document')],
    [{ id: 'not,an}id' }, saying('no such document')],
  ] as const
  const ids = cases.map(([page]) => page.id)
  const untouched = [await desk.scheduleOf(armed), await desk.scheduleOf(suspended)]

  const result = await bulk({ ids: [...ids, ids[0]!.toUpperCase()] })
  expect(result.items.map(({ documentId }) => documentId)).toEqual(ids)
  expect(outcomes(result)).toEqual(cases.map(([, outcome]) => outcome))
  expect([await desk.scheduleOf(armed), await desk.scheduleOf(suspended)]).toEqual(untouched)
  expect(await desk.db.client.schedule.count()).toBe(4)
})

test('a collection that never publishes is skipped', async () => {
  const { id } = await desk.draft()
  await updateCollection(desk.admin, { collection: 'news', publishFrom: null })
  expect(outcomes(await bulk({ ids: [id] }))).toEqual([saying('never publishes')])
})

test("pages that are not the caller's to publish are skipped, and tell nothing of their schedules", async () => {
  const [plain, scheduled] = [await desk.draft({ set: 'Launch' }), await desk.draft({ set: 'Launch' })]
  const hidden = await desk.move(await desk.draft({ collection: 'docs', set: 'Launch' }), 'approved')
  await desk.schedule(scheduled)
  const half = await desk.member('Half', ['collections.news.read', 'collections.news.publish'])

  const { items } = await bulk({ ids: [plain.id, scheduled.id, hidden.id] }, half)
  expect(items).toMatchObject([
    { reason: saying('may not publish') },
    { reason: saying('may not publish') },
    { reason: saying('no such document'), versionId: null, title: null, path: null },
  ])
  expect((await bulk({ set: 'Launch' }, half)).items).toHaveLength(2)
})

test('a set brings its own pages, and leaves the same audit row as scheduling one', async () => {
  const members = await desk.drafts(3, { set: 'Manual' })
  const single = await desk.draft({ set: 'Other' })
  await (await openDesk(desk.db)).draft({ set: 'Manual' })
  expect((await bulk({ set: 'Manual' })).items).toMatchObject(members.map(({ id }) => ({ documentId: id })))

  await desk.schedule(single, publishAt)
  const { action, actorId, details } = (await desk.audit(single)).at(-1)!
  const same = { action, actorId, details: { ...(details as object), versionId: members[0]!.versionId } }
  expect((await desk.audit(members[0]!)).at(-1)).toMatchObject(same)
  await desk.expectRefusal(() => call({ set: 'Unknown' }), 'NOT_FOUND')
})

test('source ids bring only versions that carry them, and a rerun never arms an edit', async () => {
  const [kept, editedBefore, editedAfter] = await desk.drafts(3, { sourceId: 'abc123' })
  await desk.draft({ sourceId: 'def456' })
  await (await openDesk(desk.db)).draft({ sourceId: 'abc123' })
  await desk.edit(editedBefore!)
  expect(outcomes(await bulk({ sourceIds: ['abc123'] }))).toEqual(['scheduled', saying('edited'), 'scheduled'])

  await saveDocument(desk.writer, { ...seen(editedAfter!), byline: 'The desk', sourceId: 'abc123' })
  expect(await bulk({ sourceIds: ['abc123'] })).toMatchObject({ scheduled: 0, skipped: 3 })
  expect(await desk.scheduleOf(kept!)).toMatchObject({ state: 'armed' })
  expect(await desk.scheduleOf(editedAfter!)).toMatchObject({ state: 'needs_reconfirm' })
})

test('naming its version reschedules a page that has a schedule', async () => {
  const [armed, suspended] = [await desk.draft(), await desk.draft()]
  await desk.schedule(armed)
  await desk.schedule(suspended)
  const expectedVersions = {
    [armed.id.toUpperCase()]: armed.versionId.toUpperCase(),
    [suspended.id]: (await desk.edit(suspended)).versionId,
  }
  expect(await bulk({ ids: [armed.id, suspended.id], expectedVersions }, desk.admin)).toMatchObject({ scheduled: 2 })
  const people = { scheduledBy: { name: 'Editor' }, lastAuthorizedBy: { name: 'Admin' } }
  expect(await desk.scheduleOf(suspended)).toMatchObject(people)
  expect((await desk.actions(suspended)).at(-1)).toBe('schedule.rescheduled')
})

test('only the versions that were previewed are scheduled, and naming one lifts no other rule', async () => {
  const [, edited, archived] = await desk.drafts(3, { set: 'Manual' })
  const { items } = await call({ set: 'Manual' })
  await desk.edit(edited!)
  await desk.move(archived!, 'archived')
  await desk.draft({ set: 'Manual' })
  const expectedVersions = Object.fromEntries(items.map(({ documentId, versionId }) => [documentId, versionId]))
  expect(outcomes(await bulk({ set: 'Manual', expectedVersions }))).toEqual([
    'scheduled',
    saying('edited since the preview'),
    saying('archived'),
    saying('not in the preview'),
  ])
})

test("a preview's versions can be sent back as they came, though it did not find every page", async () => {
  const ids = [(await desk.draft()).id, randomUUID()]
  const { items } = await call({ ids })
  const expectedVersions = Object.fromEntries(items.map(({ documentId, versionId }) => [documentId, versionId]))
  expect(outcomes(await bulk({ ids, expectedVersions }))).toEqual(['scheduled', saying('no such document')])
})

test('the preview warns when the slot would pass the cohort limit, and nothing is dropped', async () => {
  const small = { ...desk.editor, ...runtimeOn(desk.db, { env: { PRESSTIME_COHORT_LIMIT: '2' } }) }
  const ids = (await desk.drafts(3)).map(({ id }) => id)
  expect((await bulk({ ids: ids.slice(0, 2) }, small)).warnings).toEqual([])
  expect((await bulk({ ids }, small)).warnings).toEqual([saying('3 pages')])
  expect((await listSchedules(desk.editor, { publishAt })).total).toBe(3)
})

test('a bad selection or time is refused, in a preview too', async () => {
  const ids = [(await desk.draft({ set: 'Manual' })).id]
  const tooMany = Array.from({ length: 10_001 }, () => randomUUID())
  for (const dryRun of [true, false]) {
    for (const [input, code] of [
      [{}, 'VALIDATION'],
      [{ ids: [] }, 'VALIDATION'],
      [{ ids, set: 'Manual' }, 'VALIDATION'],
      [{ ids: tooMany }, 'TOO_LARGE'],
      [{ ids, publishAt: '2020-01-01T00:00:00Z' }, 'TIME_IN_PAST'],
    ] as const) {
      await desk.expectRefusal(() => call({ ...input, dryRun }), code)
    }
  }
  const most = tooMany.slice(2)
  expect(await call({ ids: [...most, ...ids], dryRun: false })).toMatchObject({ scheduled: 1, skipped: 9_999 })
  expect(await call({ sourceIds: [...most, 'abc123'] })).toMatchObject({ scheduled: 0, skipped: 0 })
})
