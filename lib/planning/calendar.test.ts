import { expect, test } from 'vitest'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import type { Context } from '@/lib/identity/access/context'
import { parseInput } from '@/lib/platform/parse'
import { addDays } from '@/lib/platform/time/days'
import { lastDeployment } from '@/lib/publishing/deployments/deployments'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { changesOn } from '@/test/changes'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk } from '@/test/desk'
import { withChecks } from '@/test/rules'
import { entryName, type CalendarEntry } from './calendar-entry'
import { createDeliverable, createDeliverables } from './create-deliverables'
import { getCalendar, listDay } from './get-calendar'

const database = useDatabase()

const line = (entry: CalendarEntry) => `${'state' in entry ? entry.state : 'plan'} ${entryName(entry)}`

async function shown(ctx: Context, from: string, timeZone = 'UTC', days = 7) {
  const found = await getCalendar(ctx, { from, days, timeZone })
  return Object.fromEntries(found.map(({ day, entries }) => [day, entries.map(line)]))
}

test("a slot sits on its day in the viewer's zone, and a deliverable on the same day in every zone", async () => {
  const desk = await openDesk(database.db)
  await desk.schedule(await desk.draft(), '2099-06-11T04:00:00Z')
  await createDeliverable(desk.editor, { title: 'Copy', day: '2099-06-10' })
  expect(await shown(desk.editor, '2099-06-08', 'America/Los_Angeles')).toEqual({
    '2099-06-10': ['plan Copy', 'armed Page 1'],
  })
  expect(await shown(desk.editor, '2099-06-08', 'Pacific/Kiritimati')).toEqual({
    '2099-06-10': ['plan Copy'],
    '2099-06-11': ['armed Page 1'],
  })
})

test('a day of 23 hours holds its first and last instants, and no others', async () => {
  const desk = await openDesk(database.db)
  const instants = ['08T04:59:59.999', '08T05:00:00', '09T03:59:59.999', '09T04:00:00']
  for (const at of instants) await desk.schedule(await desk.draft(), `2099-03-${at}Z`)
  expect(await shown(desk.editor, '2099-03-08', 'America/New_York', 1)).toEqual({
    '2099-03-08': ['armed Page 2', 'armed Page 3'],
  })
})

test('a slot takes the state of the page that most needs a person', async () => {
  const desk = await openDesk(database.db)
  const [at, pages] = [await desk.fromNow(HOUR), await desk.drafts(2)]
  for (const page of pages) await desk.schedule(page, at)
  const lines = async () => Object.values(await shown(desk.editor, addDays(at.slice(0, 10), -3))).flat()
  expect(await lines()).toEqual(['armed Page 1 and 1 more'])
  await desk.pass(2 * HOUR)
  expect(await lines()).toEqual(['overdue Page 1 and 1 more'])
  await desk.edit(pages[1]!)
  expect(await lines()).toEqual(['needs_reconfirm Page 1 and 1 more'])
})

test('each viewer is told only of the pages that they may see, in slots and in deployments', async () => {
  const desk = await openDesk(database.db)
  await database.db.client.collection.updateMany({
    where: { workspaceId: desk.admin.workspace.id },
    data: { publishFrom: 'draft' },
  })
  const docsEditor = await desk.member(
    'Docs editor',
    ['read', 'changeStatus', 'publish'].map((verb) => `collections.docs.${verb}`),
  )
  const [live, news, docs] = [await desk.draft(), await desk.draft(), await desk.draft({ collection: 'docs' })]
  await publishNow(desk.editor, { documentId: live.id, expectedVersionId: live.versionId })
  await unpublishDocument(desk.editor, { documentId: live.id })
  const at = await desk.fromNow(HOUR)
  for (const page of [news, docs]) await desk.schedule(page, at)
  await desk.edit(news)

  const lines = async (ctx: Context) => Object.values(await shown(ctx, addDays(at.slice(0, 10), -3))).flat()
  const history = ['live Page 1', 'live Removal: Page 1']
  expect(await lines(desk.editor)).toEqual([...history, 'needs_reconfirm Page 2 and 1 more'])
  expect(await lines(docsEditor)).toEqual(['armed Page 3'])
  expect(await lines(desk.writer)).toEqual(history)
  expect(await lines(desk.viewer)).toEqual(history)
  expect(await lines((await openDesk(database.db)).admin)).toEqual([])
  expect((await listDay(docsEditor, { day: at.slice(0, 10), timeZone: 'UTC' })).total).toBe(1)
})

test('a slot that replaces one page by another says what it did to each, and so does its undo', async () => {
  const desk = withChecks(await openDesk(database.db))
  const { livePage, takeDown, undo } = changesOn(desk)
  const [old, ...next] = [await livePage(), ...(await desk.drafts(2))]
  const at = await desk.fromNow(HOUR)
  for (const page of next) await desk.schedule(page, at)
  await takeDown(old, at)
  const lines = async () => Object.values(await shown(desk.editor, addDays(at.slice(0, 10), -3))).flat()
  expect(await lines()).toEqual(['live Page 1', 'armed Page 2 and 1 more; Takedown: Page 1'])

  await desk.sweepLater()
  expect(await lines()).toEqual(['live Page 1', 'live Page 2 and 1 more; Removal: Page 1'])
  const deployment = (await lastDeployment(desk.editor))!
  expect(deployment).toMatchObject({
    pageCount: 3,
    removals: 1,
    titles: ['Page 2', 'Page 3'],
    removedTitles: ['Page 1'],
  })

  await undo(deployment)
  expect((await lines()).slice(1)).toEqual([
    'live Undone: Page 2 and 1 more; Removal: Page 1',
    'live Undo: Page 1; Removal: Page 2 and 1 more',
  ])
})

test('a crowded day keeps what needs a person and some of each type, and opens to every entry once', async () => {
  const desk = await openDesk(database.db)
  const [day, pages] = ['2099-06-10', await desk.drafts(8)]
  for (const [hour, page] of pages.entries()) await desk.schedule(page, `${day}T0${hour}:00:00Z`)
  await desk.edit(pages[7]!)
  await createDeliverables(desk.editor, { deliverables: [1, 2, 3].map((n) => ({ title: `Plan ${n}`, day })) })
  const month = async () => (await getCalendar(desk.editor, { from: '2099-06-01', days: 42, timeZone: 'UTC' }))[0]!

  expect((await month()).entries.map(line)).toEqual([
    'plan Plan 1',
    'armed Page 1',
    'armed Page 2',
    'needs_reconfirm Page 8',
  ])
  expect(await month()).toMatchObject({ more: 7, moreWaiting: 0 })

  const all: string[] = []
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await listDay(desk.editor, { day, timeZone: 'UTC', limit: 2, cursor })
    expect(page.total).toBe(11)
    all.push(...page.items.map((entry) => entryName(entry)))
    cursor = page.nextCursor
  }
  expect(all).toEqual(['Plan 1', 'Plan 2', 'Plan 3', ...pages.map(({ title }) => title)])

  for (const page of pages.slice(0, 5)) await desk.edit(page)
  expect(await month()).toMatchObject({ more: 7, moreWaiting: 2 })
})

test.each([{ days: 43 }, { from: '2027-02-30' }, { from: '0001-01-01' }, { timeZone: 'Mars/Olympus' }])(
  'a range with %o is refused, naming the field',
  (bad) => {
    expect(() => parseInput(getCalendar.input, { from: '2027-02-01', days: 7, timeZone: 'UTC', ...bad })).toThrow(
      Object.keys(bad)[0],
    )
  },
)
