import { expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { requestPublish } from '@/lib/publishing/schedules/request-publish'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { changesOn } from '@/test/changes'
import { HOUR, MINUTE, runtimeOn } from '@/test/desk'
import { DAY, SLOT, useNoticeDesk } from '@/test/notices'
import { seen } from '@/test/rules'
import { arm, sweepDue } from '@/test/sweep'

const desk = useNoticeDesk()

/** Turns the rule on, and gives the editor as their next request finds them. */
async function requireSecondApprover(): Promise<Context> {
  await updateCollection(desk.admin, { collection: 'news', requireSecondApprover: true })
  return enterWorkspace(desk.runtime, principalOf({ ...desk.editor.actor, isSiteAdmin: false }), desk.slug)
}

test('a request is told at once to everyone else who may approve it, until one of them has', async () => {
  const elsewhere = await desk.member('Docs desk', ['collections.docs.changeStatus', 'collections.docs.publish'])
  const page = await desk.draft()
  await desk.schedule(page, SLOT, await requireSecondApprover())

  const mails = await desk.mailAfter(3_000)
  expect(mails.flatMap(({ recipients }) => recipients).sort()).toEqual(
    [await desk.emailOf(desk.admin), await desk.emailOf(desk.colleague)].sort(),
  )
  expect(await desk.inbox(desk.colleague)).toMatchObject([
    { title: '“Page 1” needs your approval', url: expect.stringContaining(`inbox?review=${page.id}`) },
  ])
  for (const ctx of [desk.editor, desk.writer, elsewhere]) expect(await desk.inbox(ctx)).toEqual([])

  await desk.confirm(page, desk.admin)
  expect(await desk.inbox(desk.colleague)).toMatchObject([{ resolved: true }])
})

test('once a slot is moved, the text and then the time are asked of those who can accept each', async () => {
  const { approve, moveSlotOf } = changesOn(desk)
  const page = await desk.draft()
  await desk.schedule(page, SLOT, await requireSecondApprover())
  await moveSlotOf(page, await desk.fromNow(DAY), desk.colleague)
  const asked = async (ctx: Context) =>
    (await desk.inbox(ctx)).flatMap(({ causes, resolved }) => (resolved ? [] : causes))
  const everyone = async () => [await asked(desk.editor), await asked(desk.colleague), await asked(desk.admin)]

  const both = 'Someone other than Editor must accept the text, and someone other than Colleague the time.'
  expect(await everyone()).toEqual([[], [both], [both]])
  await approve(page, desk.colleague)
  const time = 'Colleague has accepted the text. Someone other than Colleague must accept the time.'
  expect(await everyone()).toEqual([[time], [], [time]])
})

test('whoever asked for a takedown is reminded while it is unapproved, and told when it is missed', async () => {
  const page = await desk.publish(await desk.draft())
  await scheduleUnpublish(await requireSecondApprover(), { documentId: page.id, unpublishAt: SLOT })
  for (const ms of [-2 * DAY, -DAY, -HOUR, MINUTE]) {
    await desk.clock.stopAt(SLOT, ms)
    await desk.tell()
  }
  expect(await desk.kinds(desk.editor)).toEqual(['missed'])
  expect(await desk.inbox(desk.colleague)).toMatchObject([
    { title: 'The takedown of “Page 1” needs your approval', url: expect.stringContaining('&kind=unpublish') },
  ])
})

test('requests in place of Publish now share a notice, and are never missed', async () => {
  const editor = await requireSecondApprover()
  for (const page of await desk.drafts(2)) {
    await requestPublish(editor, seen(page))
    await desk.clock.stopAt(await desk.fromNow(HOUR))
  }
  expect(await desk.inbox(desk.colleague)).toMatchObject([{ title: '2 pages need your approval', slot: null }])
  expect(await desk.inbox(desk.editor)).toEqual([])
})

test('an armed schedule that the new rule stops is told to its people, and to those who may approve', async () => {
  await arm(desk, 1, SLOT)
  await requireSecondApprover()
  expect(await desk.inbox(desk.editor)).toMatchObject([
    { kind: 'approval_required', causes: ['Suspended by Admin. The collection now needs a second approver.'] },
  ])
  expect(await desk.kinds(desk.colleague)).toEqual(['requested'])
})

test('of a page that was due up and down during an outage, its people hear only that it was cancelled', async () => {
  const [page] = await arm(desk, 1, await desk.fromNow(HOUR))
  await scheduleUnpublish(desk.editor, { documentId: page!.id, unpublishAt: SLOT })
  await desk.clock.runFrom(SLOT, HOUR)
  expect(await sweepDue(runtimeOn(desk.db))).toMatchObject({ published: 0 })
  const notices = await desk.inbox(desk.editor)
  expect(new Set(notices.map(({ kind }) => kind))).toEqual(new Set(['cancelled']))
  expect(notices.find(({ scheduleKind }) => scheduleKind === 'publish')).toMatchObject({
    causes: [expect.stringContaining('before this could go out')],
  })
})
