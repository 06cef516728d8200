import { describe, expect, test } from 'vitest'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { restoreVersion } from '@/lib/editing/documents/restore-version'
import { saveDocument, type SaveDocumentInput } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import type { AuditAction } from '@/lib/identity/audit/actions'
import { seen, useDesk } from '@/test/rules'
import { cancelSchedule } from './cancel-schedule'
import { listSchedules } from './list-schedules'

const desk = useDesk()

const text = { title: 'Launch', body: 'Reviewed.' }
const save = (page: DocumentView, changes: Partial<SaveDocumentInput>, by = desk.writer) =>
  saveDocument(by, { ...seen(page), ...changes })
const setRule = (publishFrom: 'draft' | 'in_review' | 'approved' | null) =>
  updateCollection(desk.admin, { collection: 'news', publishFrom })

/** A live page whose next version is in review and scheduled, so that every cause applies to it. */
async function scheduledUpdate(locales: SaveDocumentInput['locales'] = { en: text }) {
  const live = await desk.publish(await desk.draft())
  const page = await desk.move(await save(live, { locales }), 'in_review')
  return { page, schedule: await desk.schedule(page) }
}

interface Cause {
  name: string
  /** What the cause itself records. */
  records: AuditAction
  locales?: SaveDocumentInput['locales']
  run: (page: DocumentView) => Promise<unknown>
}

const edit = (name: string, run: Cause['run'], locales?: Cause['locales']): Cause => ({
  name,
  records: 'document.updated',
  run,
  locales,
})

const EDITS = [
  edit('a save', (page) => desk.edit(page)),
  edit("the authorizer's own save", (page) => desk.edit(page, 'Mine.', desk.editor)),
  edit('a path change', (page) => save(page, { path: 'moved' })),
  edit('a new byline', (page) => save(page, { byline: 'The desk' })),
  edit('a new lead image', (page) => save(page, { leadImage: '/lead.png' })),
  edit('a new extra field', (page) => save(page, { locales: { en: { ...text, fields: { pinned: true } } } })),
  edit('a restore', (page) => restoreVersion(desk.writer, { ...seen(page), versionId: page.liveVersionId! })),
  edit('an added locale', (page) => save(page, { locales: { en: text, de: text } })),
  edit('a removed locale', (page) => save(page, { locales: { en: text } }), { en: text, de: text }),
]

const RULE_CHANGES: Cause[] = [
  { name: 'a rule that wants approval', records: 'collection.updated', run: () => setRule('approved') },
  { name: 'a rule that never publishes', records: 'collection.updated', run: () => setRule(null) },
]

const CANCELLERS: (Cause & { reason: RegExp })[] = [
  { name: 'publishing now', reason: /published/, records: 'document.published', run: (page) => desk.publish(page) },
  { name: 'moving back', reason: /back/, records: 'document.status_changed', run: (page) => desk.move(page, 'draft') },
  {
    name: 'archiving',
    reason: /archived/,
    records: 'document.unpublished',
    run: (page) => desk.move(page, 'archived'),
  },
  {
    name: 'unpublishing',
    reason: /unpublished/,
    records: 'document.unpublished',
    run: ({ id }) => unpublishDocument(desk.editor, { documentId: id }),
  },
  {
    name: 'deleting',
    reason: /deleted/,
    records: 'document.deleted',
    run: ({ id }) => deleteDocument(desk.editor, { documentId: id }),
  },
  {
    name: 'cancelling',
    reason: /by hand/,
    records: 'schedule.cancelled',
    run: ({ id }) => cancelSchedule(desk.editor, { documentId: id }),
  },
]

async function expectRollback({ records, run, locales }: Cause, effect: AuditAction) {
  const { page } = await scheduledUpdate(locales)
  for (const action of new Set([records, effect])) {
    await desk.whileCommitFails(action, () => desk.expectNoChange(() => expect(run(page)).rejects.toThrow()))
  }
  await desk.sweepLater()
  expect(await desk.served(page)).toMatchObject({ versionId: page.versionId })
}

describe.each([
  ...EDITS.map((cause) => ({ ...cause, reason: /edited/ })),
  ...RULE_CHANGES.map((cause) => ({ ...cause, reason: /rules/ })),
])('$name', (cause) => {
  test('suspends the schedule, says why, and leaves the live version serving', async () => {
    const { page, schedule } = await scheduledUpdate(cause.locales)
    await cause.run(page)

    const { versionId, publishAt, scheduledBy, lastAuthorizedBy } = schedule
    const reason = expect.stringMatching(cause.reason)
    expect(await desk.scheduleOf(page)).toMatchObject({ versionId, publishAt, scheduledBy, lastAuthorizedBy })
    expect((await desk.audit(page)).at(-1)).toMatchObject({ action: 'schedule.suspended', details: { reason } })

    expect(await desk.sweepLater()).toEqual({ published: 0, failed: 0 })
    expect(await desk.served(page)).toMatchObject({ versionId: page.liveVersionId })
    const suspended = { state: 'needs_reconfirm', overdue: false, suspension: { reason } }
    expect(await desk.scheduleOf(page)).toMatchObject(suspended)
  })

  test('leaves the schedule armed if it rolls back', () => expectRollback(cause, 'schedule.suspended'))
})

describe.each(CANCELLERS)('$name', (cause) => {
  test.each(['an armed', 'a suspended'])('cancels %s schedule, with the reason in the audit log', async (state) => {
    const scheduled = await scheduledUpdate()
    const page = state === 'an armed' ? scheduled.page : await desk.move(await desk.edit(scheduled.page), 'in_review')
    await cause.run(page)

    expect((await listSchedules(desk.editor, {})).total).toBe(0)
    expect((await desk.audit(page)).filter(({ action }) => action === 'schedule.cancelled')).toMatchObject([
      { actorName: 'Editor', details: { reason: expect.stringMatching(cause.reason) } },
    ])
    expect(await desk.sweepLater()).toEqual({ published: 0, failed: 0 })
  })

  test('leaves the schedule armed if it rolls back', () => expectRollback(cause, 'schedule.cancelled'))
})

test('a move forward through review leaves an armed schedule as it is', async () => {
  const page = await desk.draft()
  const schedule = await desk.schedule(page)
  await desk.move(page, 'in_review', desk.writer)
  await desk.move(page, 'approved')
  expect(await desk.scheduleOf(page)).toEqual({ ...schedule, status: 'approved' })
})

test('a suspended document is approved and then confirmed, and approval alone arms nothing', async () => {
  const first = await desk.move(await desk.draft({ collection: 'docs' }), 'approved')
  await desk.schedule(first)
  const second = await desk.edit(first)
  await desk.expectRefusal(() => desk.confirm(second), 'INVALID_TRANSITION', /approved/)
  await desk.expectRefusal(() => desk.schedule(second), 'INVALID_TRANSITION', /approved/)

  await desk.move(second, 'approved')
  expect(await desk.scheduleOf(first)).toMatchObject({ state: 'needs_reconfirm', versionId: first.versionId })
  expect(await desk.confirm(second)).toMatchObject({ state: 'armed', versionId: second.versionId })
})

test('what makes no version leaves the schedule armed', async () => {
  const { page, schedule } = await scheduledUpdate()
  await save(page, { locales: { en: text } })
  await save(page, { set: 'Campaign' })
  await restoreVersion(desk.writer, { ...seen(page), versionId: page.versionId })
  await desk.move(page, 'in_review')
  expect(await desk.scheduleOf(page)).toEqual(schedule)
})

test('undoing an edit arms nothing, and the schedule names everyone who edited', async () => {
  const page = await desk.draft()
  await desk.schedule(page)
  await restoreVersion(desk.admin, { ...seen(await desk.edit(page)), versionId: page.versionId })
  const { state, editedBy, suspension } = await desk.scheduleOf(page)
  expect([state, suspension?.by.name]).toEqual(['needs_reconfirm', 'Writer'])
  expect(editedBy.map(({ name }) => name).sort()).toEqual(['Admin', 'Writer'])
})

test('a tighter rule spares what still qualifies, and loosening it again arms nothing', async () => {
  const draft = await desk.draft()
  const reviewed = await desk.move(await desk.draft(), 'in_review')
  const elsewhere = await desk.move(await desk.draft({ collection: 'docs' }), 'approved')
  for (const page of [draft, reviewed, elsewhere]) await desk.schedule(page)
  await setRule('in_review')
  await setRule('draft')
  const schedules = await Promise.all([draft, reviewed, elsewhere].map(desk.scheduleOf))
  expect(schedules.map(({ state }) => state)).toEqual(['needs_reconfirm', 'armed', 'armed'])
})

test.each(['demoted', 'removed', 'deleted'])('a page goes out after its authorizer is %s', async (fate) => {
  const page = await desk.draft()
  await desk.schedule(page)
  const { client } = desk.db
  const userId = desk.editor.actor.id
  const viewer = await client.role.findFirstOrThrow({ where: { name: 'Viewer' } })
  if (fate === 'demoted') await client.membership.updateMany({ where: { userId }, data: { roleId: viewer.id } })
  if (fate === 'removed') await client.membership.deleteMany({ where: { userId } })
  if (fate === 'deleted') await client.user.delete({ where: { id: userId } })

  expect((await listSchedules(desk.admin, {})).items).toMatchObject([{ lastAuthorizedBy: { name: 'Editor' } }])
  expect(await desk.sweepLater()).toEqual({ published: 1, failed: 0 })
  expect(await desk.audit(page)).toMatchObject([
    { action: 'document.created' },
    { action: 'schedule.created', actorId: userId, actorName: 'Editor' },
    { action: 'document.published', actorType: 'system', actorName: 'System' },
  ])
})

test('a schedule never expires', async () => {
  const page = await desk.draft()
  await desk.schedule(page)
  await desk.pass(3 * 365 * 86_400_000)
  expect(await desk.scheduleOf(page)).toMatchObject({ state: 'armed', overdue: true })
  expect(await desk.sweepLater()).toEqual({ published: 1, failed: 0 })
})
