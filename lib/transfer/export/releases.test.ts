import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { readVersion } from '@/lib/content/documents/versions'
import { uploadImage } from '@/lib/content/images/upload-image'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { deleteRelease } from '@/lib/publishing/releases/delete-release'
import { listReleases } from '@/lib/publishing/releases/list-releases'
import { removeReleaseItem } from '@/lib/publishing/releases/remove-item'
import { updateRelease } from '@/lib/publishing/releases/update-release'
import type { Source } from '@/lib/transfer/import/source'
import { openZip } from '@/lib/transfer/import/zip'
import { changesOn } from '@/test/changes'
import { HOUR, openDesk } from '@/test/desk'
import { csvOf, importsOn, outcomes, savedFrom, zipOf } from '@/test/import'
import { PNG } from '@/test/png'
import { releasesOn } from '@/test/releases'
import { seen, useDesk, withChecks, type RulesDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { exportContent } from './export-content'
import { exportSchedule } from './export-schedule'

const desk = useDesk()
const releases = releasesOn(desk)
const { livePage } = changesOn(desk)
const [FRIDAY, MONDAY] = ['2050-06-03T09:00:00.000Z', '2050-06-06T09:00:00.000Z']

const zipFor = (input = {}, by = desk.editor) => savedFrom(exportContent(by, input))
const elsewhere = async () => withChecks(await openDesk(desk.db))
const pendingOn = async ({ editor }: RulesDesk) => (await listReleases(editor, { state: 'pending' })).items

async function rezip(zip: Source, change: (name: string, text: string) => string | null) {
  const files = await Promise.all(
    (await openZip(zip)).map(async (file) => [file.name, change(file.name, String(await file.read()))]),
  )
  return zipOf(Object.fromEntries(files.filter(([, text]) => text !== null)))
}

/** All that an export promises to keep of a desk's releases. */
async function releasesOf(on: RulesDesk) {
  const described = (await pendingOn(on)).map(async (release) => {
    const items = (await releasesOn(on).items(release)).map(async (item) => {
      const { documentId, offeredVersionId, currentVersionId, path, action, status, change, problems } = item
      const version = offeredVersionId && (await readVersion(on.db.client, documentId, offeredVersionId))
      const body = version && version.locales.en!.body.replace(/[\w-]{36}/, 'image')
      const codes = problems.filter(({ blocks }) => blocks).map(({ code }) => code)
      return [path, { action, status, change, body, codes, isDraft: offeredVersionId === currentVersionId }]
    })
    const { name, note, state, publishAt, timeZone } = release
    return { name, note, state, publishAt, timeZone, items: Object.fromEntries(await Promise.all(items)) }
  })
  return Promise.all(described)
}

/** An armed release with a new page, an update and a takedown. */
async function launch(when: string | number = FRIDAY) {
  const [prices, old, fresh] = [await livePage(), await livePage(), await desk.draft()]
  const release = await releases.create('Sale', fresh)
  await releases.takeDown(release, old)
  await releases.write(prices, release, 'Half price.')
  await releases.schedule(release, when)
  return { release, prices, old, fresh }
}

test('releases come back as they were, in an empty workspace, and a second import changes nothing', async () => {
  const { release, prices } = await launch()
  await updateRelease(desk.editor, { releaseId: release.id, note: 'Tell the shop.' })
  const [monday, edited] = [await releases.create('Monday'), await desk.draft()]
  const { url } = await uploadImage(desk.editor, { collection: 'news', data: PNG })
  await releases.write(prices, monday, (body) => `${body} Last day. ![](${url})`)
  await releases.pin(monday, edited)
  await releases.schedule(monday, MONDAY)
  await desk.edit(edited)
  const [first, second] = [await releases.create('2.0'), await releases.create('2.1')]
  await releases.write(prices, first, (body) => `Two. ${body}`)
  await releases.write(prices, second, (body) => `${body} And one.`)
  await releases.write(prices, first, (body) => body.replace('Two', 'Second'))
  await releases.create('Empty')

  const [zip, other] = [await zipFor(), await elsewhere()]
  await importsOn(other).run(zip)
  const original = await releasesOf(desk)
  expect(original.map(({ state }) => state)).toEqual(['armed', 'needs_reconfirm', 'planning', 'planning', 'planning'])
  expect(original[3]!.items[prices.path].codes).toEqual(['base_changed'])
  expect(await releasesOf(other)).toEqual(original)
  expect(await desk.db.client.image.count()).toBe(2)

  const merged = await releasesOn(other).merge(await importsOn(other).at(prices.path), (await pendingOn(other))[3])
  expect(merged.locales.en!.body).toMatch(/^Second\. Half price\..* And one\.$/)
  for (const on of [other, desk])
    expect(new Set(outcomes(await importsOn(on).again(zip)))).toEqual(new Set(['unchanged']))
})

test('a release that would arrive in part gets no date', async () => {
  const { release } = await launch()
  const zip = await zipFor()
  const broken = await rezip(zip, (name, text) => (name.startsWith('_releases/') ? null : text))
  const guide = await desk.move(await desk.draft({ collection: 'docs' }), 'approved')
  await releases.pin(release, guide)
  await releases.confirm(release)

  for (const [file, why] of [
    [broken, 'Some of its pages could not be imported'],
    [await zipFor({ collection: 'news' }), 'The export lacks some of its pages'],
  ] as const) {
    const other = await elsewhere()
    expect((await importsOn(other).run(file)).warnings).toContain(`“Sale”: ${why}, so the release has no date.`)
    await importsOn(other).run(zip)
    expect(await pendingOn(other)).toMatchObject([{ state: 'planning', itemCount: 3 }])
  }
})

test('a release is held whole where one page needs review, or is live with other text', async () => {
  const { prices } = await launch()
  const [zip, strict, busy] = [await zipFor(), await elsewhere(), await elsewhere()]
  await updateCollection(strict.admin, { collection: 'news', publishFrom: 'approved' })
  await changesOn(busy).livePage({ path: prices.path, locales: { en: { title: 'Ours', body: 'Our own.' } } })

  for (const other of [strict, busy]) {
    expect((await importsOn(other).run(zip)).counts.scheduled).toBe(0)
    expect(await pendingOn(other)).toMatchObject([{ state: 'needs_reconfirm', publishAt: FRIDAY, ready: false }])
  }
})

test('a second approver is asked afresh, and a Writer neither exports nor imports a release', async () => {
  await launch()
  const [zip, other] = [await zipFor(), await elsewhere()]
  const [manifest] = await openZip(await zipFor({}, desk.writer))
  expect(JSON.parse(String(await manifest!.read()))).toEqual({
    format: 1,
    workspace: expect.anything(),
    collections: expect.anything(),
  })

  await importsOn(other).run(zip, { by: other.writer })
  expect(await pendingOn(other)).toEqual([])
  await changesOn(other).wantApprover()
  await importsOn(other).call(zip, { dryRun: false })
  expect(await pendingOn(other)).toMatchObject([{ state: 'needs_approval', itemCount: 3 }])
})

test('a release whose time has passed goes out only when asked', async () => {
  await launch()
  const zip = await rezip(await zipFor(), (_, text) => text.replace(FRIDAY, '2019-01-01T00:00:00.000Z'))
  const [unasked, asked] = [await elsewhere(), await elsewhere()]
  expect((await importsOn(unasked).run(zip)).items.at(-1)).toMatchObject({ outcome: 'draft', unlessAsked: 'backdate' })
  expect(await pendingOn(unasked)).toMatchObject([{ state: 'planning' }])

  await importsOn(asked).run(zip, { backdate: true })
  await sweepDue(asked.runtime)
  expect((await listReleases(asked.editor, {})).items).toMatchObject([{ state: 'live', itemCount: 3 }])
  await importsOn(asked).again(zip, { backdate: true })
})

test('what a person did to an imported release stays, and a changed item suspends it', async () => {
  const { release, prices, old } = await launch()
  const [zip, other] = [await zipFor(), await elsewhere()]
  const { run, again, at } = importsOn(other)
  await run(zip)
  const [copy] = await pendingOn(other)
  await removeReleaseItem(other.editor, { releaseId: copy!.id, documentId: (await at(old.path)).id })
  await releasesOn(other).confirm(copy!)
  await again(zip)

  await releases.write(prices, release, 'A third off.')
  await releases.confirm(release)
  await run(await zipFor())
  expect(await releasesOf(other)).toMatchObject([
    { state: 'needs_reconfirm', items: { [prices.path]: { body: 'A third off.' } } },
  ])

  await deleteRelease(other.editor, { releaseId: copy!.id })
  await run(zip)
  expect(await pendingOn(other)).toMatchObject([{ state: 'planning', itemCount: 3 }])
})

test("a page's own schedule that follows a release comes back waiting for a person", async () => {
  const { prices } = await launch()
  await saveDocument(desk.editor, { ...seen(prices), byline: 'Ada' })
  expect(await desk.schedule(await releases.merge(prices), MONDAY)).toMatchObject({ state: 'armed' })

  const other = await elsewhere()
  const { items } = await importsOn(other).run(await zipFor())
  expect(items.map(({ reason }) => reason)).toContain(
    'It follows a release’s change to the page, and needs re-confirmation.',
  )
  expect(await other.scheduleOf(await importsOn(other).at(prices.path))).toMatchObject({ state: 'needs_reconfirm' })
  expect(await pendingOn(other)).toMatchObject([{ state: 'armed' }])
})

test('no other import sends a page out apart from its release, and new text says that it suspends it', async () => {
  const { release, fresh } = await launch(HOUR)
  const { run } = importsOn(desk)
  const reason = 'It is in the release “Sale”, so an import does not send it out by itself.'
  expect((await run(csvOf('Path,Date', `${fresh.path},2050-01-01`))).items).toMatchObject([
    { outcome: 'skipped', reason },
  ])
  expect(await releases.stateOf(release)).toBe('armed')

  const { items } = await run(csvOf('Path,Title,Date,Body', `${fresh.path},New,2019-01-01,Text.`), { backdate: true })
  expect(items).toMatchObject([{ outcome: 'draft', reason }])
  expect(items[0]!.notes).toContain('That suspends the release “Sale”.')
  expect([await releases.stateOf(release), await releases.liveBody(fresh)]).toEqual(['needs_reconfirm', null])
})

test("the schedule's CSV lists a dated release's items under its name, and importing it schedules none of them", async () => {
  await launch()
  await releases.create('Undated', await desk.draft())
  for (const at of [MONDAY, '2050-01-01T00:00:00Z']) await desk.schedule(await desk.draft(), at)

  const file = await savedFrom(exportSchedule(desk.editor, {}), 'schedule.csv')
  expect(parse(await file.read(), { bom: true }).map((cells) => [3, 6, 10].map((at) => cells[at]).join('|'))).toEqual([
    'Date|Status|Release',
    '2050-01-01|Scheduled|',
    '2050-06-03|In a release|Sale',
    '2050-06-03|Takedown in a release|Sale',
    '2050-06-03|In a release|Sale',
    '2050-06-06|Scheduled|',
  ])
  await importsOn(desk).again(file)
  expect(await exportSchedule(desk.writer, {}).text()).not.toContain('Sale')
})
