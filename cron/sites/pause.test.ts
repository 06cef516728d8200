import { beforeEach, expect, onTestFinished, test } from 'vitest'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { resumeWorkspace } from '@/lib/publishing/schedules/resume-workspace'
import { countWrittenAhead, takeClock } from '@/test/clock'
import { hasServer, useDatabase } from '@/test/database'
import { HOUR } from '@/test/desk'
import { openSiteDesk } from '@/test/site-desk'
import { arm, history, last, statuses } from '@/test/sweep'
import { countLive, tickHere } from '@/test/workers'

const database = useDatabase()
beforeEach(database.empty)

test('a pause gives up the build that waits, changes by hand are still served, and resuming in time builds it again', async () => {
  const desk = await openSiteDesk(database.db)
  const leaving = await desk.livePage({ path: 'leaving' })
  await desk.schedule(await desk.draft({ path: 'slot' }))
  await desk.sweep()
  await pauseWorkspace(desk.editor)
  await desk.sweep()
  expect(await last(desk)).toMatchObject({ status: 'superseded', note: expect.stringContaining('paused') })

  await desk.publish(await desk.draft({ path: 'by-hand' }))
  await unpublishDocument(desk.editor, { documentId: leaving.id })
  await desk.sweep()
  expect(desk.servedFiles()).toEqual(['news/by-hand.md'])

  await resumeWorkspace(desk.editor)
  await desk.sweepLater()
  expect(desk.servedFiles()).toEqual(['news/by-hand.md', 'news/slot.md'])
})

test('a pause does not interrupt the build of a page that is published by hand', async () => {
  const desk = await openSiteDesk(database.db)
  const release = desk.site.hold()
  await desk.publish(await desk.draft())
  const swept = desk.sweep()
  await expect.poll(() => statuses(desk)).toEqual(['building'])
  await pauseWorkspace(desk.editor)
  release()
  await swept
  expect((await last(desk)).steps.filter(({ name }) => name === 'started')).toHaveLength(1)
  expect(desk.servedFiles()).toHaveLength(1)
})

test.skipIf(!hasServer)('a build is not switched on if a pause arrives inside its lead', async () => {
  const [desk, clock] = [await openSiteDesk(database.db), await takeClock(database.db)]
  const instant = await desk.fromNow(HOUR)
  await arm(desk, 2, instant)
  await desk.sweep()
  await clock.stopAt(instant, -50)
  tickHere(desk.runtime)
  onTestFinished(() => clock.runFrom(instant))
  await expect.poll(() => countWrittenAhead(database.db)).toBeGreaterThan(0)

  await pauseWorkspace(desk.editor)
  await clock.runFrom(instant)
  await expect.poll(() => history(desk)).toMatchObject([{ status: 'superseded' }])
  expect([desk.servedFiles(), await countLive(desk)]).toEqual([[], 0])
})
