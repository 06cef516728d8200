import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { uploadImage } from '@/lib/content/images/upload-image'
import { createStarterWorkspace } from '@/lib/editing/workspaces/create-workspace'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace } from '@/lib/identity/access/context'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { importSource } from '@/lib/transfer/import/import-source'
import { openZip } from '@/lib/transfer/import/zip'
import { changesOn } from '@/test/changes'
import { openDesk } from '@/test/desk'
import { importsOn, outcomes, post, savedFrom, zipOf } from '@/test/import'
import { PNG } from '@/test/png'
import { seen, useDesk, withChecks } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { exportContent } from './export-content'
import { exportSchedule } from './export-schedule'

const desk = useDesk()
const { livePage, takeDown, wantApprover } = changesOn(desk)
const zipFor = (by = desk.editor) => savedFrom(exportContent(by, {}))

async function filesFor(by = desk.editor) {
  const files = await openZip(await zipFor(by))
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, String(await file.read())])))
}

test('an export holds what its maker may read, and schedules only where they may publish', async () => {
  const { id, url } = await uploadImage(desk.editor, { collection: 'news', data: PNG })
  await desk.schedule(await desk.edit(await livePage({ leadImage: url })), '2050-01-01T09:00:00Z')
  await desk.draft({ collection: 'docs' })

  const names = ['presstime.json', 'docs/page-2.md', '_live/news/page-1.md', 'news/page-1.md', `_images/${id}.png`]
  expect(Object.keys(await filesFor())).toEqual(names)
  expect((await filesFor())['news/page-1.md']).toContain('date: "2050-01-01T09:00:00.000Z"')
  expect(JSON.stringify(await filesFor(desk.writer))).not.toContain('2050-01-01')
  const reader = await desk.member('Docs reader', ['collections.docs.read'])
  expect(Object.keys(await filesFor(reader))).toEqual(names.slice(0, 2))
  expect(() => exportContent(reader, { collection: 'news' })).toThrow('no collection')
})

test('an export of one collection goes into the chosen one, and only an admin has it add what is missing', async () => {
  await livePage({ locales: { de: { title: 'Eins', body: '' } } })
  const [zip, other] = [await zipFor(), withChecks(await openDesk(desk.db))]
  expect((await importsOn(other).run(zip, { collection: 'docs' })).items).toMatchObject([
    { collection: 'docs', outcome: 'published' },
  ])

  await desk.db.client.collection.deleteMany({ where: { workspaceId: other.admin.workspace.id, path: 'news' } })
  const editor = principalOf(await desk.db.client.user.findUniqueOrThrow({ where: { id: other.editor.actor.id } }))
  const { items } = await importSource(await enterWorkspace(other.runtime, editor, other.slug), zip, { dryRun: false })
  expect(items).toMatchObject([{ outcome: 'error', reason: expect.stringContaining('no collection "news"') }])
})

test('what waited for approval is not armed by moving it to a collection that wants none', async () => {
  await wantApprover()
  await desk.schedule(await desk.draft())
  const other = withChecks(await openDesk(desk.db))
  const { run, at } = importsOn(other)
  expect(outcomes(await run(await zipFor()))).toEqual(['draft'])
  expect(await other.scheduleOf(await at('page-1'))).toMatchObject({ state: 'needs_reconfirm' })
})

test('where a second person is wanted, a live version waits for them beside its newer draft', async () => {
  await desk.edit(await livePage(), 'Unreviewed.')
  const other = withChecks(await openDesk(desk.db))
  await changesOn(other).wantApprover()
  const { run, at } = importsOn(other)
  expect(outcomes(await run(await zipFor()))).toEqual(['scheduled', 'draft'])
  await changesOn(other).approve(await at('page-1'), other.admin)
  await sweepDue(other.runtime)
  expect(await other.served({ collection: 'news', path: 'page-1' })).toMatchObject({ body: 'The text of page 1.' })
})

/** As the first release wrote it: a German page in Posts, which wants two people, and a collection with no page. */
const firstFormat = () =>
  zipOf({
    'presstime.json': JSON.stringify({
      format: 1,
      workspace: { name: 'Old', timeZone: 'Europe/Berlin', locales: ['de', 'en'] },
      collections: [
        { path: 'posts', name: 'Posts', publishFrom: 'approved', requireSecondApprover: true },
        { path: 'notes', name: 'Notes', publishFrom: null, requireSecondApprover: false },
      ],
    }),
    'posts/a.md': post('title: Eins\npresstime: {id: a, collection: posts, path: a, locale: de, role: draft}'),
  })

async function newWorkspace() {
  const founder = principalOf(await desk.db.client.user.findUniqueOrThrow({ where: { id: desk.admin.actor.id } }))
  const { slug } = await createStarterWorkspace(desk.runtime, founder, { slug: `${desk.slug}-new`, name: 'New' })
  return () => enterWorkspace(desk.runtime, founder, slug)
}

test('a new workspace takes the review rules, the default locale and the zone of an export', async () => {
  const [enter, zip] = [await newWorkspace(), await firstFormat()]
  await desk.expectNoChange(async () => importSource(await enter(), zip, {}))
  await importSource(await enter(), zip, { dryRun: false })
  const { workspace, collections } = await enter()
  expect(workspace).toMatchObject({ locales: ['de', 'en'], timeZone: 'Europe/Berlin' })
  expect(Object.fromEntries(collections.map((each) => [each.path, each]))).toMatchObject({
    posts: { publishFrom: 'approved', requireSecondApprover: true },
    notes: { publishFrom: null },
  })
  await desk.expectNoChange(async () => importSource(await enter(), zip, { dryRun: false }))
})

test('a workspace that has been written in keeps its own, and the preview says so', async () => {
  const enter = await newWorkspace()
  await importSource(await enter(), await zipOf({ 'own.md': 'Text.' }), { collection: 'posts', dryRun: false })
  const { warnings } = await importSource(await enter(), await firstFormat(), { dryRun: false })
  expect(warnings.join()).toMatch(/default locale is de.*stricter review rules for “Posts”/)
  const { workspace, collections } = await enter()
  expect(workspace.locales).toEqual(['en', 'de'])
  expect(collections.find(({ path }) => path === 'posts')).toMatchObject({ publishFrom: 'draft' })
})

test("a later release's export is refused, and not half understood", async () => {
  const zip = await zipOf({ 'presstime.json': '{"format": 3, "collections": []}' })
  await desk.expectRefusal(() => importSource(desk.admin, zip, {}), 'VALIDATION', /newer Presstime/)
})

test("the schedule's CSV keeps text as text, and reads back as the same calendar", async () => {
  const titles = ['=1+1', '007', 'March 3', 'Café, "quoted"']
  const time = { wallTime: '2050-06-01T09:30', timeZone: 'Europe/Paris' }
  for (const [index, title] of titles.entries()) {
    const page = await desk.draft({ path: `00${index}`, locales: { en: { title, body: '' } } })
    await schedulePublish(desk.editor, { ...seen(page), ...time })
    if (index === 0) await takeDown(page, '2051-01-01T00:00:00.250Z')
    if (index === 1) await desk.edit(page)
  }

  const file = await savedFrom(exportSchedule(desk.editor, {}), 'schedule.csv')
  const rows = parse(await file.read(), { bom: true }).map((cells) => cells.slice(0, 8).join('|'))
  const when = '2050-06-01|09:30|Europe/Paris'
  expect(rows).toEqual([
    'Title|Collection|Path|Date|Time|Time zone|Status|Instant',
    `'=1+1|news|'000|${when}|Scheduled|2050-06-01T07:30:00.000Z`,
    `Edited|news|'001|${when}|Needs re-confirmation|2050-06-01T07:30:00.000Z`,
    `'March 3|news|'002|${when}|Scheduled|2050-06-01T07:30:00.000Z`,
    `Café, "quoted"|news|'003|${when}|Scheduled|2050-06-01T07:30:00.000Z`,
    "'=1+1|news|'000|2051-01-01|00:00:00.250|UTC|Takedown|2051-01-01T00:00:00.250Z",
  ])
  expect(outcomes(await importsOn(desk).again(file))).toEqual([
    'unchanged',
    'skipped',
    'unchanged',
    'unchanged',
    'skipped',
  ])
  expect(parse(await exportSchedule(desk.writer, {}).text(), { bom: true })).toHaveLength(1)
})
