import { describe, expect, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { ofDocuments } from '@/lib/publishing/schedules/schedule-sql'
import { suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'
import { tokenOf } from '@/test/api'
import { hasServer } from '@/test/database'
import { HOUR, MINUTE } from '@/test/desk'
import { DAY, SLOT, useNoticeDesk } from '@/test/notices'
import { readInPairs } from '@/test/rules'
import { arm } from '@/test/sweep'
import { chooseNotices, getNoticeChoices } from './choices'
import { createNotices } from './create-notices'
import { countUnread, listNotices } from './list-notices'
import { markNotices } from './mark-notices'

const desk = useNoticeDesk()

const byToken = async (ctx: Context, abilities?: string[]) =>
  enterWorkspace(desk.runtime, await authenticateToken(desk.runtime, await tokenOf(ctx, abilities)), desk.slug)
const hours = (count: number) => new Date(Date.parse(SLOT) + count * HOUR).toISOString()

describe('a suspension', () => {
  test('is told once to the scheduler and the authorizer, with a link to the diff, and to nobody else', async () => {
    const page = await desk.draft()
    await desk.schedule(page, hours(1))
    await desk.schedule(page, SLOT, desk.colleague)
    await desk.edit(await desk.edit(page))

    const url = `http://localhost:3000/w/${desk.slug}/inbox?review=${page.id}`
    const notice = {
      kind: 'suspended',
      title: '“Page 1” needs re-confirmation',
      causes: ['Suspended by Writer. The document was edited after it was scheduled.'],
      slot: SLOT,
      url,
      read: false,
      asAdmin: false,
    }
    expect(await desk.inbox(desk.editor)).toMatchObject([notice])
    expect(await desk.inbox(desk.colleague)).toMatchObject([notice])
    expect(await desk.db.client.notice.count()).toBe(2)
  })

  test('is not told to whoever caused it, and a token counts as its owner even after it is revoked', async () => {
    const token = await byToken(desk.editor)
    const [own, other, cancelled] = await desk.drafts(3)
    for (const page of [own, other, cancelled]) await desk.schedule(page!, SLOT, token)
    await desk.db.client.apiToken.deleteMany()
    await desk.edit(own!, undefined, desk.editor)
    expect(await desk.inbox(desk.editor)).toEqual([])

    await desk.edit(other!)
    await cancelSchedule(desk.colleague, { documentId: cancelled!.id })
    expect((await desk.kinds(desk.editor)).sort()).toEqual(['cancelled', 'suspended'])
    expect(await desk.inbox(desk.admin)).toEqual([])
  })

  test('that rolled back, or was confirmed before the sweep looked, is told to nobody', async () => {
    const [page] = await arm(desk, 1, SLOT)
    await desk.whileCommitFails('schedule.suspended', () => expect(desk.edit(page!)).rejects.toThrow())
    await desk.confirm(await desk.suspended(), desk.colleague)
    expect(await desk.inbox(desk.editor)).toEqual([])
  })

  test('of a large slot is one notice, which follows the pages as they are confirmed', async () => {
    const pages = await arm(desk, 600, SLOT)
    const ids = pages.map(({ id }) => id)
    await desk.db.transaction((tx) => suspendSchedules(tx, desk.writer, ofDocuments(ids), 'edited'))
    const [notice, ...others] = await desk.inbox(desk.editor)
    expect(others).toEqual([])
    expect(notice).toMatchObject({
      title: '600 pages need re-confirmation',
      url: expect.stringContaining('queue?slot='),
    })
    expect(notice!.pages).toHaveLength(5)

    await desk.confirm(pages[0]!)
    expect(await desk.inbox(desk.editor)).toMatchObject([{ pageCount: 599, resolved: false }])
  })

  test('is resolved and read once it is confirmed, and a later one is news again', async () => {
    const page = await desk.suspended()
    await desk.tell()
    expect(await countUnread(desk.editor)).toBe(1)
    await desk.confirm(page, desk.colleague)
    expect(await countUnread(desk.editor)).toBe(0)
    expect(await desk.inbox(desk.editor)).toMatchObject([{ resolved: true, read: true }])

    await desk.clock.stopAt(SLOT, -30 * HOUR)
    await desk.edit(page)
    expect(await desk.inbox(desk.editor)).toMatchObject([{ resolved: false, read: false }, { resolved: true }])
  })

  test.skipIf(!hasServer)('is told once by sweeps that race', async () => {
    for (const hour of [1, 2, 3]) await desk.suspended(hours(hour))
    await Promise.all(Array.from({ length: 4 }, () => createNotices(desk.runtime)))
    expect(await desk.db.client.notice.findMany()).toMatchObject(Array(3).fill({ revision: 1 }))
  })

  test('is not lost when the transaction that tells it fails', async () => {
    await desk.suspended()
    const { client } = desk.db
    await client.$executeRaw`CREATE TRIGGER fault BEFORE INSERT ON mailboxes EXECUTE FUNCTION refuse_update()`
    await expect(desk.tell()).rejects.toThrow()
    await client.$executeRaw`DROP TRIGGER fault ON mailboxes`
    expect(await desk.kinds(desk.editor)).toEqual(['suspended'])
  })
})

test('a cancellation by someone else is told with its reason, and outlives the document', async () => {
  const [own, deleted] = await arm(desk, 2, SLOT)
  await cancelSchedule(desk.editor, { documentId: own!.id })
  await deleteDocument(desk.admin, { documentId: deleted!.id })
  expect(await desk.inbox(desk.editor)).toMatchObject([
    { title: '“Page 2” is no longer scheduled', causes: ['Cancelled by Admin. The document was deleted.'], url: null },
  ])
})

describe('when its people are gone', () => {
  test.each<[string, (userId: string) => Promise<unknown>]>([
    ['deleted', (id) => desk.db.client.user.delete({ where: { id } })],
    ['removed', (userId) => desk.db.client.membership.deleteMany({ where: { userId } })],
    ['demoted', () => desk.db.client.role.updateMany({ where: { name: 'Editor' }, data: { abilities: [] } })],
  ])('%s, the admins hear', async (_, lose) => {
    const second = await desk.member('Admin')
    const manager = await desk.member('Manager', ['workspace.manage', 'collections.*.read'])
    await desk.suspended()
    await lose(desk.editor.actor.id)
    for (const admin of [desk.admin, second]) {
      expect(await desk.inbox(admin)).toMatchObject([{ kind: 'suspended', asAdmin: true }])
    }
    expect(await desk.inbox(manager)).toEqual([])
    expect(await desk.db.client.notice.count()).toBe(2)
  })

  test('and no member is an admin, the site administrators do', async () => {
    await desk.suspended()
    await desk.db.client.membership.deleteMany()
    expect(await desk.inbox(desk.admin)).toMatchObject([{ asAdmin: true }])
  })
})

describe('an inbox', () => {
  test('shows only what its reader may see now, page by page', async () => {
    const manual = await desk.draft({ collection: 'docs' })
    await desk.move(manual, 'approved')
    await desk.schedule(manual, SLOT)
    await desk.edit(manual)
    await desk.suspended()
    expect(await desk.inbox(desk.editor)).toMatchObject([{ pageCount: 2 }])

    const narrow = await byToken(desk.editor, ['collections.news.changeStatus', 'collections.news.publish'])
    expect(await desk.inbox(narrow)).toMatchObject([{ pageCount: 1, pages: [{ title: 'Page 2' }] }])
    const reader = await byToken(desk.editor, ['collections.*.read'])
    expect(await listNotices(reader, {})).toMatchObject({ items: [], total: 0 })
    expect(await countUnread(reader)).toBe(0)
  })

  test('is paged, and marked one by one or up to the newest notice seen', async () => {
    for (const hour of [1, 2, 3]) await desk.suspended(hours(hour))
    const [first] = await desk.inbox(desk.editor)
    expect(await readInPairs((paging) => listNotices(desk.editor, paging))).toHaveLength(3)

    expect(await markNotices(desk.colleague, { read: true, ids: [first!.id, 'nonsense'] })).toEqual({ changed: 0 })
    expect(await markNotices(desk.editor, { read: true, ids: [first!.id] })).toEqual({ changed: 1 })
    expect((await listNotices(desk.editor, { show: 'unread' })).total).toBe(2)

    await desk.clock.stopAt(first!.at, MINUTE)
    await desk.suspended(hours(4))
    await desk.tell()
    expect(await markNotices(desk.editor, { read: true, through: first!.at })).toEqual({ changed: 2 })
    expect(await markNotices(desk.editor, { read: false, ids: [first!.id] })).toEqual({ changed: 1 })
    expect(await countUnread(desk.editor)).toBe(2)
  })

  test('holds only the kinds that its reader has chosen', async () => {
    await chooseNotices(desk.editor, { kinds: { suspended: { inApp: false } } })
    const { kinds } = await chooseNotices(desk.editor, { kinds: { suspended: { mail: false } } })
    expect(kinds).toMatchObject({ suspended: { inApp: false, mail: false }, missed: { inApp: true, mail: true } })
    await desk.suspended()
    await desk.tell()
    await desk.clock.stopAt(SLOT, -DAY)
    expect(await desk.kinds(desk.editor)).toEqual(['day_before'])
    expect(await desk.inbox(desk.admin)).toEqual([])
  })

  test('is refused to someone who may publish nowhere, and its choices to a narrow token', async () => {
    await desk.expectRefusal(() => markNotices(desk.writer, { read: true }), 'FORBIDDEN')
    await desk.expectRefusal(() => getNoticeChoices(desk.writer), 'FORBIDDEN')
    await desk.expectRefusal(() => chooseNotices(desk.writer, { kinds: {} }), 'FORBIDDEN')
    const token = await byToken(desk.editor)
    await desk.expectRefusal(() => chooseNotices(token, { kinds: { missed: { mail: false } } }), 'FORBIDDEN')
  })

  test('is pruned after 90 days', async () => {
    await cancelSchedule(desk.colleague, { documentId: (await arm(desk, 1, SLOT))[0]!.id })
    const { at } = (await desk.inbox(desk.editor))[0]!
    await desk.clock.stopAt(at, 89 * DAY)
    expect(await desk.kinds(desk.editor)).toEqual(['cancelled'])
    await desk.clock.stopAt(at, 91 * DAY)
    expect(await desk.kinds(desk.editor)).toEqual([])
    expect(await desk.db.client.noticePage.count()).toBe(0)
  })
})
