import { expect, test } from 'vitest'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk, type Desk } from '@/test/desk'
import { sweepDue } from '@/test/sweep'
import { changeStatus } from './change-status'
import { getStanding } from './get-standing'
import { saveAndReconfirm } from './save-and-reconfirm'

const database = useDatabase()

/** An approved, armed page in a collection that publishes nothing less, and an edit to it. */
async function armedPage(desk: Desk) {
  const page = await desk.draft({ collection: 'docs' })
  const pinned = { documentId: page.id, expectedVersionId: page.versionId }
  await changeStatus(desk.editor, { ...pinned, status: 'approved' })
  const { publishAt } = await desk.schedule(page)
  const edit = { ...pinned, path: 'mended', locales: { en: { title: 'Mended', body: 'Better.' } } }
  const snapshot = async () => [await getStanding(desk.editor, { documentId: page.id }), await desk.audit(page)]
  return { page, publishAt, edit, snapshot }
}

test('the edit goes out at the same instant, with its review status, on the authority of whoever saved it', async () => {
  const desk = await openDesk(database.db)
  const { page, publishAt, edit } = await armedPage(desk)

  const saved = await saveAndReconfirm(desk.admin, { ...edit, expectedPublishAt: publishAt })
  expect(saved).toMatchObject({ versionNumber: 2, status: 'approved' })
  expect(await getSchedule(desk.editor, { documentId: page.id })).toMatchObject({
    state: 'armed',
    versionId: saved.versionId,
    publishAt,
    scheduledBy: { name: 'Editor' },
    lastAuthorizedBy: { name: 'Admin' },
  })
  expect((await desk.audit(page)).slice(3).map(({ action }) => action)).toEqual([
    'document.updated',
    'schedule.suspended',
    'document.status_changed',
    'schedule.confirmed',
  ])

  await desk.pass(2 * HOUR)
  await sweepDue(desk.runtime)
  expect(await desk.reload(page)).toMatchObject({ liveVersionId: saved.versionId, livePath: 'mended' })
})

test('both hooks hear of the new version, and a save that changes nothing tells them nothing', async () => {
  const heard: object[] = []
  const listen = (event: object) => void heard.push(event)
  const desk = await openDesk(database.db, {
    config: { hooks: { beforeStatusChange: listen, afterStatusChange: listen } },
  })
  const { edit } = await armedPage(desk)
  heard.length = 0

  const { versionId } = await saveAndReconfirm(desk.editor, edit)
  const again = await saveAndReconfirm(desk.editor, { ...edit, expectedVersionId: versionId })
  const event = { versionId, path: 'mended', from: 'draft', to: 'approved' }
  expect(heard).toMatchObject([event, event])
  expect(again).toMatchObject({ versionId, schedule: { state: 'armed' } })
})

test('an objection, a taken path, a moved instant or a missing ability changes nothing', async () => {
  const beforeStatusChange = ({ path }: { path: string }) =>
    path === 'vetoed' ? Promise.reject(new Error('No')) : null
  const desk = await openDesk(database.db, { config: { hooks: { beforeStatusChange } } })
  const { edit, snapshot } = await armedPage(desk)
  await desk.draft({ collection: 'docs', path: 'taken' })
  const publisher = await desk.member(
    'Publisher',
    ['read', 'changeStatus', 'publish'].map((verb) => `collections.*.${verb}`),
  )
  const before = await snapshot()

  for (const [by, change, code] of [
    [desk.editor, { path: 'vetoed' }, 'INVALID_TRANSITION'],
    [desk.editor, { path: 'taken' }, 'CONFLICT'],
    [desk.editor, { expectedPublishAt: await desk.fromNow(5 * HOUR) }, 'CONFLICT'],
    [desk.writer, {}, 'FORBIDDEN'],
    [publisher, {}, 'FORBIDDEN'],
  ] as const) {
    await expect(saveAndReconfirm(by, { ...edit, ...change })).rejects.toMatchObject({ code })
  }
  expect(await snapshot()).toEqual(before)
})

test("a colleague's edit is never confirmed along with one's own", async () => {
  const desk = await openDesk(database.db)
  const { page, edit } = await armedPage(desk)
  const { versionId } = await desk.edit(page)

  await expect(saveAndReconfirm(desk.editor, edit)).rejects.toMatchObject({ code: 'STALE_VERSION' })
  await expect(saveAndReconfirm(desk.editor, { ...edit, expectedVersionId: versionId })).rejects.toMatchObject({
    code: 'INVALID_TRANSITION',
  })
  expect(await desk.reload(page)).toMatchObject({ versionId, schedule: { state: 'needs_reconfirm' } })
})

test('a page that goes live while the hook is being asked is left as it went out', async () => {
  const beforeStatusChange = async ({ path }: { path: string }) => {
    if (path === 'mended') await desk.pass(2 * HOUR).then(() => sweepDue(desk.runtime))
  }
  const desk = await openDesk(database.db, { config: { hookTimeoutSeconds: 60, hooks: { beforeStatusChange } } })
  const { page, edit } = await armedPage(desk)

  await expect(saveAndReconfirm(desk.editor, edit)).rejects.toThrow(/went live/)
  expect(await desk.reload(page)).toMatchObject({ versionId: page.versionId, liveVersionId: page.versionId })
})
