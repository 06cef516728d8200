import { expect, test } from 'vitest'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { listDeliverables } from '@/lib/planning/list-deliverables'
import { updateDeliverable } from '@/lib/planning/update-deliverable'
import { migrate, readMigrations } from '@/lib/platform/db/migrate'
import { blankDatabase, everyRow, execute } from '@/test/every-row'
import { csvOf, fileOf, importsOn, outcomes } from '@/test/import'
import { useDesk } from '@/test/rules'
import { deliverableKeyOf } from './deliverable-records'

const desk = useDesk()
const { run, again } = importsOn(desk)

const plan = { plan: true }
const titled = (title: string, collection = 'news') =>
  desk.draft({ collection, locales: { en: { title, body: 'Text.' } } })
const plans = async (by = desk.editor) => (await listDeliverables(by, {})).items
const lines = async (by = desk.editor) => (await plans(by)).map(({ title, day }) => `${title},${day}`)
const named = (name: string, ...rows: string[]) => fileOf(name, ['Title,Date', ...rows].join('\n'))

test("a plan is seen only by its collection's readers, and a row about another collection makes none", async () => {
  await titled('Results', 'docs')
  const file = csvOf(
    'Title,Date,Collection,Section,Path,Body',
    'Fair,2050-01-01,,,,',
    'Results,2050-01-02,,,,',
    'Merger,2050-01-03,Docs,,,',
    'Dividend,2050-01-04,,docs,,',
    'Outlook,2050-01-05,,,/docs/outlook,',
    'Letter,2050-01-06,Docs,,,Text.',
  )
  const elsewhere = { outcome: 'skipped', reason: expect.stringMatching(/^It belongs in “docs”/i) }
  expect((await run(file, plan)).items).toMatchObject([{ outcome: 'planned' }, ...Array(5).fill(elsewhere)])
  await run(file, { ...plan, collection: 'docs' })

  const reader = (path: string) => desk.member(`Reader of ${path}`, [`collections.${path}.read`, 'audit.read'])
  const [news, docs] = [await reader('news'), await reader('docs')]
  expect(await lines(news)).toEqual(['Fair,2050-01-01'])
  expect((await plans(docs)).map(({ title }) => title)).toEqual(['Merger', 'Dividend', 'Outlook'])
  expect(JSON.stringify(await listAudit(docs, {}))).not.toContain('Fair')
})

test('a plan moves to the collection where its page turns up', async () => {
  const file = csvOf('Title,Date', 'Results,2050-01-02')
  await run(file, plan)
  const { id } = await titled('Results', 'docs')
  expect(outcomes(await run(file, plan))).toEqual(['planned'])
  expect(await plans()).toMatchObject([{ collection: 'docs', document: { id } }])
  await again(file, plan)
})

test("a plan follows its row's day and title, and keeps what a person changed until then", async () => {
  const file = (...rows: string[]) => csvOf('Title,Date,Slug', ...rows)
  await run(file('Fair,2050-01-01,', 'Regata,2050-01-02,', 'Sale,2050-01-03,sale', 'Walk,2050-01-04,'), plan)
  const before = await plans()
  await updateDeliverable(desk.editor, { deliverableId: before[0]!.id, title: 'Fair, confirmed' })

  const later = file('Fair,2050-01-09,', 'Regatta,2050-01-02,', 'Winter sale,2050-01-08,sale', 'Walk,2050-01-04,')
  expect(outcomes(await run(later))).toEqual(['planned', 'planned', 'planned', 'unchanged'])
  expect(await lines()).toEqual([
    'Regatta,2050-01-02',
    'Walk,2050-01-04',
    'Winter sale,2050-01-08',
    'Fair, confirmed,2050-01-09',
  ])
  await again(later, plan)
})

test("a title that recurs moves only the day that changed, and another month's calendar takes none", async () => {
  await run(
    named(
      'january.csv',
      'Letter,2050-01-01',
      'Letter,2050-01-15',
      'Fair,2050-01-20',
      'Walk,2050-01-21',
      'Talk,2050-01-22',
    ),
    plan,
  )
  await run(named('january 2.csv', 'Letter,2050-01-02', 'Letter,2050-01-15'), plan)
  await run(named('february.csv', 'Letter,2050-02-01', 'Sale,2050-02-02'), plan)
  await run(named('march.csv', 'Fair,2050-03-01'), plan)
  expect((await lines()).filter((line) => /^(Letter|Fair)/.test(line))).toEqual([
    'Letter,2050-01-02',
    'Letter,2050-01-15',
    'Fair,2050-01-20',
    'Letter,2050-02-01',
    'Fair,2050-03-01',
  ])
})

test('a plan goes when its row is scheduled or cancelled, and is linked when its page is written or scheduled by hand', async () => {
  const titles = ['Armed', 'Written', 'Dropped', 'Begun', 'By hand']
  await run(csvOf('Title,Date', ...titles.map((title) => `${title},2050-01-01`)), plan)
  const [, begun, byHand] = [await titled('Armed'), await titled('Begun'), await titled('by hand')]
  await desk.schedule(byHand)

  const file = csvOf(
    'Title,Date,Status,Body',
    'Armed,2050-01-01,,',
    'Written,2050-01-02,,Text.',
    'Dropped,,Cancelled,',
    'Begun,2050-01-01,Writing,',
  )
  expect((await run(file, plan)).items.map(({ outcome, earlierPlan }) => [outcome, earlierPlan])).toEqual([
    ['scheduled', 'removed'],
    ['scheduled', 'removed'],
    ['skipped', 'removed'],
    ['planned', 'changed'],
  ])
  expect((await plans()).map(({ document }) => document?.id)).toEqual([begun.id, byHand.id])
  await again(file, plan)
})

test('a plan from before rows were kept follows its row too', async () => {
  await run(csvOf('Title,Date', 'Fair,2050-01-01', 'Walk,2050-01-02'), plan)
  const [, walk] = await plans()
  for (const each of await plans()) {
    await desk.db.client
      .$executeRaw`UPDATE import_marks SET key = ${deliverableKeyOf(each)}, origin = NULL WHERE deliverable_id = ${each.id}::uuid`
  }
  await updateDeliverable(desk.editor, { deliverableId: walk!.id, day: '2050-01-09' })
  await run(csvOf('Title,Date', 'Fair,2050-01-05', 'Walk,2050-01-02'), plan)
  expect(await lines()).toEqual(['Fair,2050-01-05', 'Walk,2050-01-09'])
})

test('an upgrade gives each imported plan, and its audit rows, the collection of its page or of its import', async () => {
  const url = await blankDatabase()
  await migrate(
    url,
    undefined,
    readMigrations().findIndex(({ name }) => name.endsWith('_import_origins')),
  )
  const [workspace, news, investors, page, version, ...ids] = Array.from(
    { length: 8 },
    (_, n) => `00000000-0000-0000-0000-00000000000${n}`,
  )
  await execute(
    url,
    `INSERT INTO workspaces (id, slug, name, time_zone) VALUES ('${workspace}', 'w', 'W', 'UTC');
    INSERT INTO collections (id, workspace_id, path, name) VALUES ('${news}', '${workspace}', 'news', 'News'), ('${investors}', '${workspace}', 'ir', 'Investors');
    WITH page AS (
      INSERT INTO documents (id, workspace_id, collection_id, current_version_id, search_text) VALUES ('${page}', '${workspace}', '${investors}', '${version}', ''))
    INSERT INTO versions (id, document_id, number, status, path, title, created_by) VALUES ('${version}', '${page}', 1, 'draft', 'q3', 'RESULTS', '{}');
    INSERT INTO deliverables (id, workspace_id, title, day)
      SELECT id, '${workspace}', title, '2050-01-01' FROM unnest('{${ids.join()}}'::uuid[], '{Results,Fair,By hand}'::text[]) plan(id, title);
    INSERT INTO import_marks (collection_id, key, deliverable_id) SELECT '${news}', title, id FROM deliverables WHERE title <> 'By hand';
    INSERT INTO audit_events (workspace_id, at, action, actor_type, actor_id, actor_name, collection_ids, details)
      SELECT workspace_id, now(), 'deliverable.created', 'user', '', '', '{}', jsonb_build_object('deliverableId', id) FROM deliverables ORDER BY id`,
  )
  await migrate(url)
  expect(await everyRow(url)).toMatchObject({
    deliverables: [
      { collection_id: investors, document_id: page },
      { collection_id: news, document_id: null },
      { collection_id: null },
    ],
    audit_events: [{ collection_ids: [investors] }, { collection_ids: [news] }, { collection_ids: [] }],
  })
})
