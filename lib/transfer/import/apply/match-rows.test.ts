import { expect, test } from 'vitest'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { createDeliverable } from '@/lib/planning/create-deliverables'
import { listDeliverables } from '@/lib/planning/list-deliverables'
import { updateDeliverable } from '@/lib/planning/update-deliverable'
import { LIMITS } from '@/lib/platform/limits'
import { exportSchedule } from '@/lib/transfer/export/export-schedule'
import { changesOn } from '@/test/changes'
import { csvOf, importsOn, outcomes, savedFrom } from '@/test/import'
import { seen, useDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'

const desk = useDesk()
const { call, run, again } = importsOn(desk)
const { livePage, correct, takeDown } = changesOn(desk)

const titled = (title: string, path: string) => desk.draft({ path, locales: { en: { title, body: 'Text.' } } })
const plans = async () => (await listDeliverables(desk.editor, {})).items

test('a row finds its page by slug, else by title, and schedules it in the chosen zone', async () => {
  const pages = [await titled('One', 'guides/install'), await titled('It’s  here', 'b'), await titled('Three', 'c')]
  const file = csvOf(
    'Title,Slug,Date',
    'Three,install,2050-06-01',
    "IT'S HERE,,2050-06-02",
    'Three,gone,2050-06-03',
    ',absent,2050-06-04',
  )
  const { items } = await run(file, { timeZone: 'Europe/Paris' })

  expect(items.map(({ documentId }) => documentId)).toEqual([...pages.map(({ id }) => id), undefined])
  expect(items[0]).toMatchObject({
    row: 2,
    path: 'guides/install',
    outcome: 'scheduled',
    defaults: ['Time 09:00', 'Zone Europe/Paris'],
  })
  expect(items[3]).toMatchObject({
    outcome: 'skipped',
    reason: 'No page in News has this slug or title.',
    unlessAsked: 'plan',
  })
  expect(await desk.scheduleOf(pages[0]!)).toMatchObject({
    publishAt: '2050-06-01T07:00:00.000Z',
    timeZone: 'Europe/Paris',
  })
  expect(outcomes(await again(file, { timeZone: 'Europe/Paris' }))).toEqual([
    'unchanged',
    'unchanged',
    'unchanged',
    'skipped',
  ])
})

test('a title that two pages have, or a page that two rows want, is an error and not a guess', async () => {
  await Promise.all([titled('Notes', 'a'), titled('Notes', 'b'), titled('Launch', 'c')])
  const { items } = await run(
    csvOf('Title,Date', 'Notes,2050-01-01', 'Launch,2019-01-01', 'Launch,2050-01-02', 'Launch,2050-01-03'),
  )
  expect(items).toMatchObject([
    { outcome: 'error', reason: expect.stringMatching(/^2 pages fit/) },
    { outcome: 'skipped', unlessAsked: 'backdate' },
    { outcome: 'scheduled' },
    { outcome: 'error', reason: expect.stringMatching(/^Row 4 is about the same page/) },
  ])
})

test('a row whose time has passed publishes only when asked, whatever its status says', async () => {
  const page = await titled('Late', 'late')
  const file = csvOf('Title,Date,Status', 'Late,2019-04-25,Published')
  expect(outcomes(await again(file))).toEqual(['skipped'])
  expect(outcomes(await run(file, { backdate: true }))).toEqual(['published'])
  expect(await desk.reload(page)).toMatchObject({ status: 'published', publishedAt: '2019-04-25T09:00:00.000Z' })
})

test('a row moves an armed schedule, and leaves alone what a person must look at', async () => {
  const [armed, suspended, live, corrected, leaving] = await desk.drafts(5)
  await desk.schedule(armed!)
  await desk.schedule(suspended!)
  await desk.edit(suspended!)
  await desk.publish(live!)
  await desk.edit(await desk.publish(corrected!))
  await correct(corrected!)
  await takeDown(await desk.edit(await desk.publish(leaving!)))

  const { items } = await run(csvOf('Slug,Date', ...[1, 2, 3, 4, 5].map((n) => `page-${n},2050-01-01`)))
  expect(items[0]).toMatchObject({ outcome: 'scheduled', notes: [expect.stringMatching(/^Moved from/)] })
  const reasons = [/re-confirmation/, /no unpublished changes/, /correction/, /to be unpublished/]
  expect(items.slice(1)).toMatchObject(
    reasons.map((reason) => ({ outcome: 'skipped', reason: expect.stringMatching(reason) })),
  )
  expect(await desk.scheduleOf(suspended!)).toMatchObject({ state: 'needs_reconfirm' })
})

test('a page that was edited after the preview is not scheduled unseen', async () => {
  const page = await desk.draft()
  const file = csvOf('Slug,Date', 'page-1,2050-01-01')
  const { fingerprint } = await call(file, {})
  await desk.edit(page)
  await desk.expectRefusal(() => call(file, { dryRun: false, expectedFingerprint: fingerprint }), 'STALE_VERSION')
})

test('a Writer learns nothing of a schedule from a calendar', async () => {
  await desk.schedule(await desk.draft(), '2050-01-01T09:00:00Z')
  const guess = async (day: string) => (await call(csvOf('Slug,Date', `page-1,${day}`), { by: desk.writer })).items[0]!
  const refused = { outcome: 'skipped', reason: expect.stringContaining('may not publish'), notes: [] }
  expect([await guess('2050-01-01'), await guess('2050-01-02')]).toMatchObject([refused, refused])
})

test("a row's body becomes a version of the page with its title, which keeps its path and translation", async () => {
  const locales = { en: { title: 'Launch', summary: 'Short.', body: 'Old.' }, de: { title: 'Start', body: 'Alt.' } }
  const page = await desk.draft({ path: 'a/b', byline: 'Desk', locales })
  expect((await run(csvOf('Title,Date,Body', 'Launch,2050-01-01,New.'))).items).toMatchObject([
    { path: 'a/b', outcome: 'scheduled' },
  ])
  expect(await desk.reload(page)).toMatchObject({
    byline: 'Desk',
    locales: { ...locales, en: { ...locales.en, body: 'New.' } },
  })
})

test('rows with no page, or whose page is not ready, become plans once, and publish nothing', async () => {
  const page = await titled('Feature', 'feature')
  await livePage()
  await createDeliverable(desk.editor, { title: 'by hand', day: '2050-03-01' })
  const rows = [
    'Newsletter,2050-01-01 23:30,',
    'Newsletter,2050-02-01,',
    'Newsletter,2050-02-01,',
    'By hand,2050-03-01,',
  ]
  const file = csvOf('Title,Date,Status', ...rows, 'Feature,2050-04-01,Writing', 'Someday,,')
  const options = { plan: true, timeZone: 'America/Los_Angeles' }

  expect(outcomes(await run(file, options))).toEqual([
    'planned',
    'planned',
    'unchanged',
    'unchanged',
    'planned',
    'skipped',
  ])
  expect((await plans()).map(({ day, document }) => [day, document?.id])).toEqual([
    ['2050-01-01', undefined],
    ['2050-02-01', undefined],
    ['2050-03-01', undefined],
    ['2050-04-01', page.id],
  ])
  await updateDeliverable(desk.editor, { deliverableId: (await plans())[0]!.id, day: '2050-01-05' })
  await again(file, options)
  await sweepDue(desk.runtime)
  expect(await desk.reload(page)).toMatchObject({ schedule: null, liveVersionId: null })
})

test("a calendar's history publishes no edit of a live page, even when asked to backdate", async () => {
  await desk.edit(await desk.publish(await desk.draft()))
  await desk.schedule(await desk.edit(await desk.publish(await desk.draft())))
  const file = csvOf('Slug,Date,Status', 'page-1,2019-04-25,Published', 'page-2,2019-04-25,Published')
  const held = { outcome: 'skipped', reason: expect.stringMatching(/^It is live already/) }
  expect((await again(file, { backdate: true })).items).toMatchObject([held, held])
})

test("an exported schedule's row never arms a namesake in another collection", async () => {
  await run(csvOf('Slug,Date,Body', 'launch,2050-01-01,Text.'), { collection: 'docs', approve: true })
  await desk.draft({ path: 'launch' })
  const { items } = await again(await savedFrom(exportSchedule(desk.editor, {}), 'schedule.csv'))
  expect(items).toMatchObject([{ outcome: 'skipped', reason: expect.stringContaining('docs') }])
  expect(outcomes(await run(csvOf('Slug,Collection,Date', 'launch,Spring,2050-01-01')))).toEqual(['scheduled'])
})

test('a row that is put on hold says that its page is still scheduled, but not to a Writer', async () => {
  await desk.schedule(await desk.draft())
  const file = csvOf('Slug,Date,Status', 'page-1,2050-01-01,On hold')
  expect((await again(file)).items[0]?.reason).toContain('It is scheduled here')
  expect((await again(file, { by: desk.writer })).items[0]?.reason).not.toContain('scheduled')
})

test('a row that is cancelled says the same, and makes neither a page nor a plan', async () => {
  await desk.schedule(await desk.draft())
  const file = csvOf('Slug,Date,Status,Body', 'page-1,2050-01-01,Cancelled,New.', 'gone,soon,Trash,New.')
  expect((await again(file, { plan: true })).items).toMatchObject([
    { outcome: 'skipped', reason: expect.stringMatching(/Cancelled.*It is scheduled here/) },
    { outcome: 'skipped', reason: expect.stringContaining('Trash') },
  ])
})

test('an exported schedule that comes back as it left makes no plan of a takedown or a suspended page', async () => {
  await takeDown(await livePage())
  const edited = await desk.draft()
  await desk.schedule(edited)
  await desk.edit(edited)
  const file = await savedFrom(exportSchedule(desk.editor, {}), 'schedule.csv')
  expect(outcomes(await again(file, { plan: true }))).toEqual(['skipped', 'skipped'])
})

test('any number of past rows may be about one live page', async () => {
  await desk.publish(await titled('Newsletter', 'newsletter'))
  const file = csvOf('Title,Date', 'Newsletter,2024-01-05', 'Newsletter,2024-02-05')
  expect(outcomes(await again(file))).toEqual(['unchanged', 'unchanged'])
})

test('a row with a new date finds the page that has its slug now, and failing that the one that had it', async () => {
  const saleOn = async (day: string) => (await run(csvOf('Slug,Date', `sale,${day}`))).items[0]
  const first = await titled('Sale', 'sale')
  await saleOn('2050-01-01')
  await desk.publish(await saveDocument(desk.editor, { ...seen(first), path: 'last-sale' }))
  expect(await saleOn('2050-06-01')).toMatchObject({ documentId: first.id })

  const second = await titled('Sale', 'sale')
  expect(await saleOn('2050-01-01')).toMatchObject({ documentId: first.id, outcome: 'unchanged' })
  expect(await saleOn('2050-11-01')).toMatchObject({ documentId: second.id, outcome: 'scheduled' })
})

test('a slug that two pages end in is an error, unless the title tells them apart', async () => {
  const [, later] = [await titled('One', '2026/spring'), await titled('Two', '2027/spring')]
  const { items } = await run(csvOf('Slug,Title,Date', 'spring,Neither,2050-01-01', 'spring,Two,2050-01-01'))
  expect(items).toMatchObject([{ reason: expect.stringMatching(/^2 pages fit/) }, { documentId: later.id }])
})

test('a calendar with a row too many is refused whole', async () => {
  const file = csvOf('Title,Date', 'A,\n'.repeat(LIMITS.importRows + 1))
  await desk.expectRefusal(() => call(file, { dryRun: false, plan: true }), 'TOO_LARGE', /100,000 rows/)
})

test('a title alone never schedules new text over a live page, not even one that the calendar brought', async () => {
  await desk.publish(await titled('About', 'about'))
  await run(csvOf('Title,Date,Body', 'Newsletter,2019-01-05,January.'), { backdate: true })
  const file = csvOf('Title,Date,Body', 'About,2050-01-01,New.', 'Newsletter,2050-02-05,February.')
  const waits = { outcome: 'draft', reason: expect.stringContaining('only a row with its slug') }
  expect((await run(file)).items).toMatchObject([waits, waits])
  await again(file)
  expect(await desk.db.client.schedule.count()).toBe(0)
})
