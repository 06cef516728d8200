import { expect, test } from 'vitest'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { resumeWorkspace } from '@/lib/publishing/schedules/resume-workspace'
import { HOUR, MINUTE } from '@/test/desk'
import { DAY, SLOT, useNoticeDesk } from '@/test/notices'
import { pauseAsRestored } from '@/test/pause'
import { arm } from '@/test/sweep'

const desk = useNoticeDesk()

/** What the editor has been told by this long before the slot. */
async function toldBy(ms: number, ctx = desk.editor) {
  await desk.clock.stopAt(SLOT, -ms)
  return desk.kinds(ctx)
}

test('a paused slot gets the usual warnings once each, for its people and whoever paused, and is never overdue', async () => {
  await pauseWorkspace(desk.admin)
  await arm(desk, 2, SLOT)
  expect(await toldBy(DAY + 1)).toEqual([])
  expect(await toldBy(DAY)).toEqual(['day_before'])
  expect(await toldBy(HOUR + 1)).toEqual(['day_before'])
  expect(await toldBy(HOUR)).toEqual(['hour_before'])
  expect(await toldBy(-MINUTE)).toEqual(['missed'])
  expect(await toldBy(-DAY, desk.admin)).toEqual(['missed'])
  expect(await desk.db.client.notice.findMany()).toMatchObject(Array(6).fill({ revision: 1 }))
  expect((await desk.inbox(desk.editor))[0]).toMatchObject({ pageCount: 2, causes: ['Admin has paused publishing.'] })
  expect(await desk.inbox(desk.colleague)).toEqual([])

  await resumeWorkspace(desk.admin)
  expect((await desk.inbox(desk.editor))[0]).toMatchObject({ kind: 'suspended', pageCount: 2, resolved: false })
})

test('resuming in time settles the warning, and a second pause, or a real delay, is told afresh', async () => {
  await arm(desk, 1, SLOT)
  await desk.clock.stopAt(SLOT, -30 * MINUTE)
  const unresolved = async () => (await desk.inbox(desk.editor)).flatMap(({ kind, resolved }) => (resolved ? [] : kind))
  for (let round = 0; round < 2; round += 1) {
    await pauseWorkspace(desk.admin)
    expect(await unresolved()).toEqual(['hour_before'])
    await resumeWorkspace(desk.admin)
    expect(await unresolved()).toEqual([])
  }
  await desk.clock.stopAt(SLOT, 3 * MINUTE)
  expect(await unresolved()).toEqual(['overdue'])
})

test('a restore misses no slot that had passed before it, and its warnings say why', async () => {
  await arm(desk, 1, await desk.fromNow(HOUR))
  await arm(desk, 1, SLOT)
  await desk.clock.stopAt(SLOT, -2 * HOUR)
  await pauseAsRestored(desk)
  expect(await desk.inbox(desk.editor)).toMatchObject([
    { kind: 'day_before', slot: SLOT, causes: [expect.stringContaining('restored from a backup')] },
  ])
})
