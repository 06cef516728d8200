import { describe, expect, test } from 'vitest'
import { retryDeployment } from '@/lib/publishing/deployments/retry'
import { getSlot } from '@/lib/publishing/schedules/get-slot'
import { moveSlot } from '@/lib/publishing/schedules/move-slot'
import { HOUR, MINUTE, runtimeOn } from '@/test/desk'
import { DAY, SLOT, START, useNoticeDesk } from '@/test/notices'
import { arm, last, sweepDue } from '@/test/sweep'
import { chooseNotices } from './choices'

const desk = useNoticeDesk()

/** What the editor has been told by this long before the slot. */
async function toldBy(ms: number, ctx = desk.editor) {
  await desk.clock.stopAt(SLOT, -ms)
  return desk.kinds(ctx)
}

describe('a slot that will not go out', () => {
  test('is warned of a day before, an hour before and when it is missed, once each, never early, and each in place of the last', async () => {
    await desk.suspended()
    expect(await toldBy(DAY + 1)).toEqual(['suspended'])
    expect(await toldBy(DAY)).toEqual(['day_before'])
    expect(await toldBy(HOUR + 1)).toEqual(['day_before'])
    expect(await toldBy(HOUR)).toEqual(['hour_before'])
    expect(await toldBy(1)).toEqual(['hour_before'])
    expect(await toldBy(-MINUTE)).toEqual(['missed'])
    await toldBy(-DAY)
    expect(await desk.db.client.notice.findMany()).toMatchObject(Array(4).fill({ revision: 1 }))
    expect(await desk.db.client.scheduleCheck.count()).toBe(0)
  })

  test('gets no reminder together with its suspension', async () => {
    await desk.clock.stopAt(SLOT, -50 * MINUTE)
    await desk.suspended()
    expect(await toldBy(50 * MINUTE)).toEqual(['suspended'])
    expect(await toldBy(41 * MINUTE)).toEqual(['suspended'])
    expect(await toldBy(40 * MINUTE)).toEqual(['hour_before'])
  })

  test('is warned of to someone who suspended their own schedule', async () => {
    await desk.edit((await arm(desk, 1, SLOT))[0]!, undefined, desk.editor)
    expect(await toldBy(DAY + 1)).toEqual([])
    expect(await toldBy(DAY)).toEqual(['day_before'])
  })

  test('gets only the latest warning after the sweep was down', async () => {
    await desk.suspended()
    await desk.tell()
    expect(await toldBy(30 * MINUTE)).toEqual(['hour_before'])
  })

  test('is only missed, if no sweep ran between its suspension and its time', async () => {
    await desk.suspended()
    expect(await toldBy(-HOUR)).toEqual(['missed'])
  })

  test('keeps its notice in the inbox of someone who takes later warnings only by mail', async () => {
    await chooseNotices(desk.editor, { kinds: { missed: { inApp: false } } })
    await desk.suspended()
    await desk.tell()
    expect(await toldBy(-MINUTE)).toEqual(['suspended'])
  })

  test('gets no reminder once it is confirmed', async () => {
    const page = await desk.suspended()
    await desk.tell()
    await desk.confirm(page)
    expect(await toldBy(MINUTE)).toEqual(['suspended'])
    expect(await desk.db.client.scheduleCheck.count()).toBe(0)
  })

  test('is warned of afresh when it is moved, and no longer for its old time', async () => {
    await desk.suspended()
    await desk.tell()
    await toldBy(DAY)
    const { fingerprint } = await getSlot(desk.editor, { slot: SLOT })
    const { publishAt } = await moveSlot(desk.colleague, { slot: SLOT, expectedFingerprint: fingerprint, days: 2 })
    await toldBy(HOUR)
    await toldBy(-DAY)
    expect((await desk.inbox(desk.editor)).map(({ kind, slot, resolved }) => [kind, slot, resolved])).toEqual([
      ['day_before', publishAt, false],
      ['day_before', SLOT, true],
    ])
  })
})

describe('an armed page', () => {
  test('that goes out on time is no news', async () => {
    await arm(desk, 1, SLOT)
    await toldBy(HOUR)
    await desk.clock.runFrom(SLOT, 1)
    expect(await sweepDue(desk.runtime)).toMatchObject({ published: 1 })
    expect(await toldBy(-HOUR)).toEqual([])
  })

  test('is told overdue once, after two minutes, and is resolved when it goes out', async () => {
    await arm(desk, 2, SLOT)
    expect(await toldBy(-2 * MINUTE)).toEqual([])
    expect(await toldBy(-3 * MINUTE)).toEqual(['overdue'])
    await toldBy(-DAY)
    expect(await desk.db.client.notice.findMany()).toMatchObject([{ revision: 1 }])

    await desk.clock.runFrom(SLOT, DAY)
    await sweepDue(runtimeOn(desk.db))
    expect(await desk.inbox(desk.editor)).toMatchObject([{ title: '2 pages are overdue', resolved: true }])
  })

  test('that nothing will publish is told overdue by a cron call', async () => {
    await arm(desk, 1, SLOT)
    await desk.clock.stopAt(SLOT, HOUR)
    await sweepDue(runtimeOn(desk.db, { config: { scheduledPublication: { enabled: false } } }))
    expect(await desk.db.client.notice.findMany()).toMatchObject([{ kind: 'overdue' }])
  })

  test('that is overdue because its deployment fails gets the one notice', async () => {
    await arm(desk, 1, START)
    const beforeStatusChange = () => Promise.reject(new Error('Out of ink.'))
    await desk.clock.runFrom(START, 1)
    await sweepDue(runtimeOn(desk.db, { config: { hooks: { beforeStatusChange } } }))
    await desk.clock.stopAt(START, 3 * MINUTE)
    expect(await desk.kinds(desk.editor)).toEqual(['failed'])
  })

  test('whose deployment fails is told of once by the sweep, with the error, however often it is retried', async () => {
    const [held] = await arm(desk, 2, START)
    const beforeStatusChange = ({ documentId }: { documentId: string }) => {
      if (documentId === held!.id) throw new Error('Out of ink.')
    }
    const failing = runtimeOn(desk.db, { config: { hooks: { beforeStatusChange } } })
    await desk.clock.runFrom(START, 1)
    expect(await sweepDue(failing)).toEqual({ published: 1, failed: 1 })
    expect(await desk.db.client.notice.count()).toBe(1)
    const deploymentId = (await last(desk)).id
    await retryDeployment(desk.editor, { deploymentId })
    await sweepDue(failing)

    expect(await desk.db.client.notice.findMany()).toMatchObject([{ revision: 1 }])
    expect(await desk.inbox(desk.editor)).toMatchObject([
      {
        title: 'The deployment of “Page 1” failed',
        causes: [expect.stringContaining('Out of ink.')],
        url: expect.stringContaining(`deployments?deployment=${deploymentId}`),
        resolved: false,
      },
    ])
    await retryDeployment(desk.editor, { deploymentId })
    await sweepDue(runtimeOn(desk.db))
    expect(await desk.inbox(desk.editor)).toMatchObject([{ resolved: true }])
  })
})
