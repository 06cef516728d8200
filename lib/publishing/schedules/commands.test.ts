import { describe, expect, test } from 'vitest'
import { parseInput } from '@/lib/platform/parse'
import { listDeploymentPages } from '@/lib/publishing/deployments/list-deployment-pages'
import { retryDeployment, retrySchedule } from '@/lib/publishing/deployments/retry'
import { hasServer } from '@/test/database'
import { HOUR } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { cancelSchedule } from './cancel-schedule'
import { confirmSchedule } from './confirm-schedule'
import { scheduleMany } from './schedule-many'
import { schedulePublish, schedulePublishSchema } from './schedule-publish'

const desk = useDesk()

const scheduleFor = async (page: { id: string; versionId: string }, time: object) =>
  schedulePublish(desk.editor, parseInput(schedulePublishSchema, { ...seen(page), ...time }))

async function failedPage() {
  const page = await desk.draft()
  await desk.schedule(page)
  await desk.sweepLater(desk.configured({ hooks: { beforeStatusChange: () => Promise.reject(new Error('Not yet.')) } }))
  const schedule = await desk.scheduleOf(page)
  expect(schedule).toMatchObject({ overdue: true, lastError: expect.stringContaining('Not yet.') })
  return { page, schedule }
}

describe('scheduling', () => {
  test('holds the version, the instant, its zone and who asked', async () => {
    const page = await desk.draft()
    const editor = { type: 'user', id: desk.editor.actor.id, name: 'Editor' }
    const schedule = await scheduleFor(page, { wallTime: '2099-06-10T21:00', timeZone: 'America/Los_Angeles' })
    expect(schedule).toMatchObject({ documentId: page.id, versionId: page.versionId, state: 'armed', overdue: false })
    expect(schedule).toMatchObject({ publishAt: '2099-06-11T04:00:00.000Z', timeZone: 'America/Los_Angeles' })
    expect(schedule).toMatchObject({ attempts: 0, lastError: null })
    expect([schedule.scheduledBy, schedule.lastAuthorizedBy]).toEqual([editor, editor])
    expect(await desk.reload(page)).toMatchObject({ status: 'draft', liveVersionId: null })
  })

  test.each([
    ['2099-01-01T09:00:00.123+05:30', '2099-01-01T03:30:00.123Z'],
    ['9999-12-31T23:59:59.999Z', '9999-12-31T23:59:59.999Z'],
    ['1000-01-01T00:00:00Z', '1000-01-01T00:00:00.000Z'],
  ])('keeps %s to the millisecond', async (publishAt, stored) => {
    expect(await scheduleFor(await desk.draft(), { publishAt, backdate: true })).toMatchObject({ publishAt: stored })
  })

  test('refuses a time that is impossible, vague or past, and corrects none', async () => {
    const page = await desk.draft()
    await desk.schedule(page)
    const timeZone = 'America/New_York'
    for (const [time, code] of [
      [{ publishAt: '2099-02-30T09:00:00Z' }, 'VALIDATION'],
      [{ publishAt: '2099-03-01T09:00:00' }, 'VALIDATION'],
      [{ wallTime: '2099-03-01T09:00' }, 'VALIDATION'],
      [{}, 'VALIDATION'],
      [{ wallTime: '2099-03-08T02:30', timeZone }, 'TIME_NONEXISTENT'],
      [{ wallTime: '2099-11-01T01:30', timeZone }, 'TIME_AMBIGUOUS'],
      [{ publishAt: await desk.fromNow(-1) }, 'TIME_IN_PAST'],
    ] as const) {
      await desk.expectRefusal(() => scheduleFor(page, time), code)
    }
  })

  test('refuses what is live or archived, until it has been edited', async () => {
    for (const status of ['published', 'archived'] as const) {
      const page = await desk.move(await desk.draft(), status)
      await desk.expectRefusal(() => desk.schedule(page), 'INVALID_TRANSITION')
      expect(await desk.schedule(await desk.edit(page))).toMatchObject({ state: 'armed' })
    }
  })

  test('never arms a version that its author has not seen', async () => {
    const page = await desk.draft()
    const second = await desk.edit(page)
    await desk.expectRefusal(() => desk.schedule(page), 'STALE_VERSION')
    await desk.schedule(second)
    await desk.edit(second)
    await desk.expectRefusal(() => desk.schedule(second), 'STALE_VERSION')
    await desk.expectRefusal(() => desk.confirm(second), 'STALE_VERSION')
  })
})

describe('confirming', () => {
  test('sends out the new version at the old instant, and never the old version', async () => {
    const first = await desk.draft()
    const { publishAt } = await desk.schedule(first)
    const second = await desk.edit(first, 'Corrected.')
    expect(await desk.confirm(second, desk.admin)).toMatchObject({
      state: 'armed',
      versionId: second.versionId,
      publishAt,
      suspension: null,
      scheduledBy: { name: 'Editor' },
      lastAuthorizedBy: { name: 'Admin' },
    })
    await sweepDue(desk.runtime)
    expect(await desk.served(first)).toBeUndefined()

    await desk.sweepLater()
    expect(await desk.served(first)).toMatchObject({ versionId: second.versionId, body: 'Corrected.' })
    expect((await desk.audit(first)).slice(1).map(({ action, actorName }) => `${actorName} ${action}`)).toEqual([
      'Editor schedule.created',
      'Writer document.updated',
      'Writer schedule.suspended',
      'Admin schedule.confirmed',
      'System document.published',
    ])
  })

  test('keeps an instant that has passed, and the page goes out with the next sweep', async () => {
    const first = await desk.draft()
    await desk.schedule(first)
    const second = await desk.edit(first)
    await desk.pass(2 * HOUR)
    const { publishAt } = await desk.scheduleOf(first)
    expect(await desk.confirm(second)).toMatchObject({ state: 'armed', overdue: true, publishAt })
    await sweepDue(desk.runtime)
    expect(await desk.reload(first)).toMatchObject({ liveVersionId: second.versionId, publishedAt: publishAt })
  })

  test('is refused with no schedule, with an armed one, and when the instant has moved', async () => {
    const page = await desk.draft()
    await desk.expectRefusal(() => desk.confirm(page), 'NOT_FOUND')
    await desk.schedule(page, '2099-01-01T09:00:00Z')
    await desk.expectRefusal(() => desk.confirm(page), 'INVALID_TRANSITION')

    const edited = await desk.edit(page)
    const confirmAt = (expectedPublishAt: string) =>
      confirmSchedule(desk.editor, { ...seen(edited), expectedPublishAt })
    await desk.expectRefusal(() => confirmAt('2099-01-01T10:00:00Z'), 'CONFLICT')
    expect(await confirmAt('2099-01-01T10:00:00+01:00')).toMatchObject({ state: 'armed' })
  })

  test('knows an instant by the text that it was scheduled with, microseconds and all', async () => {
    const [page, expectedPublishAt] = [await desk.draft(), '2099-01-01T09:00:00.123999+00:00']
    await desk.schedule(page, expectedPublishAt)
    const confirmed = await confirmSchedule(desk.editor, { ...seen(await desk.edit(page)), expectedPublishAt })
    expect(confirmed).toMatchObject({ state: 'armed', publishAt: '2099-01-01T09:00:00.123Z' })
  })
})

describe('rescheduling', () => {
  test.each(['an armed', 'a suspended'])(
    'arms %s schedule on the current version at the new instant',
    async (state) => {
      const first = await desk.draft()
      const before = await desk.schedule(first)
      const page = state === 'an armed' ? first : await desk.edit(first)
      const publishAt = await desk.fromNow(2 * HOUR)
      expect(await desk.schedule(page, publishAt, desk.admin)).toMatchObject({
        state: 'armed',
        versionId: page.versionId,
        publishAt,
        scheduledBy: { name: 'Editor' },
        lastAuthorizedBy: { name: 'Admin' },
      })
      const details = { publishAt, previousPublishAt: before.publishAt }
      expect((await desk.audit(page)).at(-1)).toMatchObject({ action: 'schedule.rescheduled', details })
      expect((await desk.sweepLater()).published).toBe(0)
      expect((await desk.sweepLater()).published).toBe(1)
    },
  )

  test('clears the attempts and the error', async () => {
    const { page } = await failedPage()
    expect(await desk.schedule(page)).toMatchObject({ overdue: false, attempts: 0, lastError: null, retryAt: null })
  })
})

describe('retrying', () => {
  test('sends a failed page out with the next sweep, without waiting out its backoff', async () => {
    const { page } = await failedPage()
    expect((await sweepDue(desk.runtime)).published).toBe(0)
    await retrySchedule(desk.editor, { documentId: page.id })
    expect((await sweepDue(desk.runtime)).published).toBe(1)
  })

  test('never arms a page that was edited since it failed', async () => {
    const { page, schedule } = await failedPage()
    await desk.edit(page)
    const deploymentId = schedule.deploymentId!
    await desk.expectRefusal(() => retrySchedule(desk.editor, { documentId: page.id }), 'INVALID_TRANSITION')
    await desk.expectRefusal(() => retryDeployment(desk.editor, { deploymentId }), 'INVALID_TRANSITION')
    expect(await listDeploymentPages(desk.editor, { deploymentId })).toMatchObject({ items: [], total: 0 })
  })
})

test('cancelling a page that has gone out says so', async () => {
  const page = await desk.draft()
  await desk.schedule(page)
  await desk.sweepLater()
  await desk.expectRefusal(() => cancelSchedule(desk.editor, { documentId: page.id }), 'NOT_FOUND', /gone live/)
})

test('with scheduling off nothing is armed or fired, and cancelling and publishing by hand still work', async () => {
  const [armed, suspended, fresh] = [await desk.draft(), await desk.draft(), await desk.draft()]
  const { publishAt } = await desk.schedule(armed)
  await desk.schedule(suspended)
  const edited = await desk.edit(suspended)
  const off = desk.configured({ scheduledPublication: { enabled: false } })

  for (const command of [
    () => desk.schedule(fresh, publishAt, off),
    () => desk.schedule(armed, publishAt, off),
    () => desk.confirm(edited, off),
    () => scheduleMany(off, { ids: [fresh.id], publishAt, dryRun: false }),
    () => retrySchedule(off, { documentId: armed.id }),
  ]) {
    await desk.expectRefusal(command, 'INVALID_TRANSITION', /turned off/)
  }
  expect(await desk.sweepLater(off)).toEqual({ published: 0, failed: 0 })
  expect(await cancelSchedule(off, { documentId: armed.id })).toMatchObject({ state: 'armed', overdue: true })
  expect(await desk.publish(fresh, off)).toMatchObject({ status: 'published' })
})

describe.skipIf(!hasServer)('in a race', () => {
  test('an edit never leaves an armed schedule behind it', async () => {
    for (const page of await desk.drafts(10)) {
      const publishAt = await desk.fromNow(HOUR)
      const [scheduled] = await Promise.allSettled([desk.schedule(page, publishAt), desk.edit(page)])
      if (scheduled.status === 'rejected') expect(scheduled.reason).toMatchObject({ code: 'STALE_VERSION' })
      else expect(await desk.scheduleOf(page)).toMatchObject({ state: 'needs_reconfirm' })
    }
  })

  test('one of several confirmations wins', async () => {
    const page = await desk.draft()
    await desk.schedule(page)
    const edited = await desk.edit(page)
    await Promise.allSettled([desk.confirm(edited), desk.confirm(edited, desk.admin), desk.confirm(edited)])
    expect((await desk.actions(page)).filter((action) => action === 'schedule.confirmed')).toHaveLength(1)
  })
})
