import { expect, test } from 'vitest'
import { listDeployments } from '@/lib/publishing/deployments/deployments'
import { listDeploymentPages } from '@/lib/publishing/deployments/list-deployment-pages'
import { HOUR } from '@/test/desk'
import { readInPairs, useDesk } from '@/test/rules'
import { listSchedules, type ListSchedulesInput } from './list-schedules'
import { listSlots } from './list-slots'
import { countWaiting } from './summarize-queue'

const desk = useDesk()

test('schedules, slots and their deployments are paged in order, and instants 1 ms apart never merge', async () => {
  const start = Date.parse(await desk.fromNow(HOUR))
  const pages = await desk.drafts(5)
  for (const [index, offset] of [2, 0, 0, 1, 0].entries()) {
    await desk.schedule(pages[index]!, new Date(start + offset).toISOString())
  }
  const inOrder = [1, 2, 4, 3, 0].map((index) => ({ documentId: pages[index]!.id }))
  const sizes = [{ pageCount: 3 }, { pageCount: 1 }, { pageCount: 1 }]
  expect(await readInPairs((paging) => listSchedules(desk.editor, paging))).toMatchObject(inOrder)
  expect(await readInPairs((paging) => listSlots(desk.editor, paging))).toMatchObject(sizes)

  await desk.sweepLater()
  for (const page of pages.slice(0, 2)) await desk.publish(await desk.edit(page))
  const deployments = await readInPairs((paging) => listDeployments(desk.viewer, paging))
  expect(deployments.slice(0, 3).map(({ initiator }) => initiator.name)).toEqual(['Editor', 'Editor', 'System'])
  const deploymentId = deployments.at(-1)!.id
  const listed = await readInPairs((paging) => listDeploymentPages(desk.viewer, { deploymentId, ...paging }))
  expect(listed).toEqual(expect.arrayContaining(inOrder.slice(0, 3).map((page) => expect.objectContaining(page))))
})

test('what waits for a person is suspended or overdue, and a suspended page is in no slot', async () => {
  const [overdue, suspended, coming] = [await desk.draft(), await desk.draft(), await desk.draft()]
  await desk.schedule(overdue)
  await desk.schedule(suspended)
  await desk.edit(suspended)
  await desk.pass(2 * HOUR)
  await desk.schedule(coming)

  const inState = async (state: ListSchedulesInput['state']) =>
    (await listSchedules(desk.editor, { state })).items.map(({ documentId }) => documentId)
  expect(await inState('armed')).toEqual([overdue.id, coming.id])
  expect(await inState('needs_reconfirm')).toEqual([suspended.id])
  expect(await inState('overdue')).toEqual([overdue.id])
  expect(await inState('waiting')).toEqual([overdue.id, suspended.id])
  expect(await countWaiting(desk.editor)).toBe(2)
  expect((await listSlots(desk.editor)).items).toMatchObject([
    { overdue: true, pages: [{ documentId: overdue.id }] },
    { overdue: false, pages: [{ documentId: coming.id }] },
  ])
})
