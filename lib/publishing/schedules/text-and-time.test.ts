import { beforeEach, describe, expect, test } from 'vitest'
import type { Context } from '@/lib/identity/access/context'
import { changesOn } from '@/test/changes'
import { HOUR, MINUTE } from '@/test/desk'
import { csvOf, importsOn } from '@/test/import'
import { seen, useDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { rescheduleSelection } from './act-on-schedules'
import { whatWaits } from './approval-wording'
import { getSchedule } from './get-schedule'
import { requestPublish } from './request-publish'
import { reviewSelection } from './review-selection'
import { scheduleMany } from './schedule-many'
import { asShown } from './situation'

const desk = useDesk()
const { approve, byToken, correct, keep, liveId, livePage, moveSlotOf, takeDown, wantApprover } = changesOn(desk)

type Page = Awaited<ReturnType<typeof livePage>>

const soon = () => desk.fromNow(MINUTE)
const refused = (work: () => Promise<unknown>, why: RegExp) => desk.expectRefusal(work, 'FORBIDDEN', why)

/** The Editor asks, and throughout this file the Admin is the second person. */
async function requested(page?: Page) {
  page ??= await desk.draft()
  await desk.schedule(page)
  return page
}

describe('where a second person is wanted', () => {
  beforeEach(() => wantApprover())

  const NEW_TIMES: Record<string, (page: Page, by: Context) => Promise<unknown>> = {
    'moving the slot': async (page, by) => moveSlotOf(page, await soon(), by),
    'moving the slot with a token': async (page, by) => moveSlotOf(page, await soon(), await byToken(by)),
    rescheduling: async (page, by) => desk.schedule(page, await soon(), by),
    'rescheduling a selection': async (page, by) =>
      rescheduleSelection(by, { schedules: [asShown(await desk.scheduleOf(page))], publishAt: await soon() }),
    'bulk scheduling': async ({ id, versionId }, by) =>
      scheduleMany(by, { ids: [id], expectedVersions: { [id]: versionId }, publishAt: await soon(), dryRun: false }),
    'asking for it at once': (page, by) => requestPublish(by, seen(page)),
    'keeping it after an edit': async (page, by) => keep(await desk.edit(page), by),
    async 'importing a calendar'({ path }, by) {
      const csv = csvOf('Title,Path,Date', `Page 1,${path},${await soon()}`)
      await importsOn(desk).call(csv, { by, dryRun: false })
    },
  }

  test.each(Object.entries(NEW_TIMES))(
    'after %s, the mover accepts the text and then its asker the time',
    async (_, move) => {
      const page = await requested()
      await move(page, desk.admin)
      expect(whatWaits(await desk.scheduleOf(page))).toMatch(
        /other than Editor must accept the text, and someone other/,
      )
      for (const by of [desk.editor, await byToken(desk.editor)])
        await refused(() => approve(page, by), /You asked for the text/)

      const { approval } = await approve(page, desk.admin)
      expect(approval).toMatchObject({ textAcceptedBy: { name: 'Admin' }, accepts: 'nothing' })
      await refused(() => approve(page, desk.admin), /You asked for this time/)
      await desk.sweepLater()
      expect(await liveId(page)).toBeNull()

      expect(await approve(page, desk.editor)).toMatchObject({ state: 'armed', approval: null })
      await sweepDue(desk.runtime)
      expect(await liveId(page)).toBe(page.versionId)
    },
  )

  test('a third person accepts both at once, and a preview says who would publish', async () => {
    const third = await desk.member('Third', [
      'collections.*.read',
      'collections.*.changeStatus',
      'collections.*.publish',
    ])
    const page = await requested()
    await moveSlotOf(page, await soon(), desk.admin)
    await desk.pass(HOUR)
    const preview = async (by: Context) =>
      (await reviewSelection(by, { action: 'confirm', schedules: [{ documentId: page.id }] })).items[0]
    expect([await preview(desk.editor), await preview(desk.admin), await preview(third)]).toMatchObject([
      { publishesNow: false, schedule: { approval: { accepts: 'nothing' } } },
      { publishesNow: false, schedule: { approval: { accepts: 'text' } } },
      { publishesNow: true, schedule: { approval: { accepts: 'both' } } },
    ])
    expect(await approve(page, third)).toMatchObject({ state: 'armed' })
  })

  test('text that is accepted stays so through a new time, but not through a new version or a correction', async () => {
    await wantApprover(false)
    const page = await desk.edit(await livePage())
    await wantApprover()
    await approve(await requested(page), desk.admin)
    await moveSlotOf(page, await desk.fromNow(2 * HOUR), desk.admin)
    expect(await desk.scheduleOf(page)).toMatchObject({ approval: { accepts: 'time' } })

    const edited = await desk.edit(page)
    expect(await desk.confirm(edited, desk.admin)).toMatchObject({
      approval: { textRequestedBy: { name: 'Admin' }, textAcceptedBy: null },
    })
    await approve(edited, desk.editor)
    await correct(page)
    await approve(page, desk.admin, 'correct')
    await sweepDue(desk.runtime)
    expect(await desk.confirm(edited)).toMatchObject({ approval: { textAcceptedBy: null, accepts: 'text' } })
  })

  test('nobody accepts their own takedown because a colleague moved it', async () => {
    await wantApprover(false)
    const page = await livePage()
    await wantApprover()
    await takeDown(page, undefined, await byToken(desk.editor))
    await takeDown(page, await soon(), desk.admin)
    await refused(() => approve(page, desk.editor, 'unpublish'), /You asked for the takedown/)
    await approve(page, desk.admin, 'unpublish')
    expect(await approve(page, desk.editor, 'unpublish')).toMatchObject({ state: 'armed' })
  })
})

test('turning the rule on remembers whose text it is, whoever moved it or approved it while the rule was off', async () => {
  const [moved, selfApproved] = [await requested(), await requested()]
  await desk.schedule(moved, await soon(), desk.admin)
  await wantApprover()
  await wantApprover(false)
  await approve(selfApproved, desk.editor)
  await desk.schedule(selfApproved, await soon(), desk.admin)
  await wantApprover()
  for (const page of [moved, selfApproved]) {
    await refused(() => approve(page, desk.editor), /You asked for the text/)
    expect(await getSchedule(desk.admin, { documentId: page.id })).toMatchObject({ approval: { accepts: 'text' } })
  }
})
