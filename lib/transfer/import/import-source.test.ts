import { describe, expect, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { LIMITS } from '@/lib/platform/limits'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { changesOn } from '@/test/changes'
import { hasServer } from '@/test/database'
import { csvOf, fileOf, importsOn, outcomes, post, zipOf } from '@/test/import'
import { seen, useDesk } from '@/test/rules'
import { history, sweepDue } from '@/test/sweep'
import { NO_DATE, wxr, type WxrItem } from '@/test/wxr'
import { importSource } from './import-source'

const desk = useDesk()
const { call, run, again, at } = importsOn(desk)
const { states, wantApprover, approve } = changesOn(desk)

const site = (...items: WxrItem[]) => fileOf('site.xml', wxr(items))
const OLD = { slug: 'old', dateGmt: '2019-04-25 12:30:00' }
const COMING = { slug: 'coming', status: 'future', dateGmt: '2050-01-01 09:00:00' }
/** A page made here under the title of a file's post, which makes it that post's page. */
const namesake = (path: string, title = 'Post 1') => desk.draft({ path, locales: { en: { title, body: 'Ours.' } } })
const isServed = (path: string) => desk.served({ collection: 'news', path }).then(Boolean, () => false)
const reasons = ({ items }: { items: { reason?: string }[] }) => items.map(({ reason }) => reason)

describe('dates', () => {
  test.each([
    ['a calendar', csvOf('Title,Slug,Date,Time,Status,Body', 'Far,far,2050-01-01,09:00,Published,Text.')],
    ['WordPress', site({ slug: 'far', status: 'publish', dateGmt: '2050-01-01 09:00:00' })],
    ['Markdown', fileOf('far.md', post('title: Far\ndate: 2050-01-01T09:00:00Z\ndraft: false'))],
  ])('a post from %s that is dated 2050 and marked as published is scheduled, and not public', async (_, file) => {
    const publishAt = '2050-01-01T09:00:00.000Z'
    expect((await run(file)).items).toMatchObject([{ path: 'far', outcome: 'scheduled', publishAt }])
    await sweepDue(desk.runtime)
    expect(await isServed('far')).toBe(false)
    expect(await desk.scheduleOf(await at('far'))).toMatchObject({ state: 'armed', publishAt, backdated: false })
  })

  test('an unclear order of day and month is asked for, one clear date settles it, and a bad cell is an error', async () => {
    const rows = ['Title,Date,Body', 'A,03/04/2050,Text.', 'B,05/04/2050,Text.']
    await desk.expectRefusal(() => call(csvOf(...rows), { dryRun: false }), 'VALIDATION', /dateOrder/)

    const { items } = await run(csvOf(...rows, 'C,25/04/2050,Text.', 'D,soon,Text.'))
    const days = items.map(({ publishAt }) => publishAt?.slice(0, 10))
    expect(days).toEqual(['2050-04-03', '2050-04-05', '2050-04-25', undefined])
    expect(items[3]).toMatchObject({ row: 5, outcome: 'error', reason: expect.stringContaining('soon') })
    expect(await desk.db.client.document.count()).toBe(3)
  })

  test('an old post keeps its date, a draft dated all zeros has none, and importing again adds nothing', async () => {
    const file = site({ ...OLD, modifiedGmt: '2020-01-02 03:04:05' }, { slug: 'idea', status: 'draft', date: NO_DATE })
    const { items } = await run(file)
    expect(items).toMatchObject([{ outcome: 'published' }, { outcome: 'draft', publishAt: undefined }])
    const dates = { publishedAt: '2019-04-25T12:30:00.000Z', updatedAt: '2020-01-02T03:04:05.000Z' }
    expect(await at('old')).toMatchObject({ status: 'published', ...dates })
    expect(await at('idea')).toMatchObject({ status: 'draft', publishedAt: null, schedule: null })
    expect(outcomes(await again(file))).toEqual(['unchanged', 'unchanged'])
  })

  test('a scheduled post whose time has passed goes out only when asked, and then with that date', async () => {
    const file = site({ ...OLD, status: 'future' })
    expect((await run(file)).items).toMatchObject([{ outcome: 'draft', unlessAsked: 'backdate' }])
    await sweepDue(desk.runtime)
    expect(await at('old')).toMatchObject({ liveVersionId: null, schedule: null })
    expect(outcomes(await run(file, { backdate: true }))).toEqual(['published'])
    expect(await at('old')).toMatchObject({ versionNumber: 1, publishedAt: '2019-04-25T12:30:00.000Z' })
  })

  test('a private post stays a draft, and carries its date when someone publishes it', async () => {
    expect(outcomes(await run(site({ ...OLD, status: 'private' }), { backdate: true }))).toEqual(['draft'])
    expect(await desk.publish(await at('old'))).toMatchObject({ publishedAt: '2019-04-25T12:30:00.000Z' })
  })

  test('an expiry date arms a takedown, and a page that has expired is never put up', async () => {
    const expiring = (date: string, expiry: string) => post(`title: T\ndate: ${date}\nexpiryDate: ${expiry}`)
    const file = await zipOf({
      'a.md': expiring('2019-01-01', '2050-01-01'),
      'b.md': expiring('2049-01-01', '2050-01-01'),
      'c.md': expiring('2019-01-01', '2020-01-01'),
      'd.md': expiring('2051-01-01', '2050-01-01'),
    })
    expect(outcomes(await run(file))).toEqual(['published', 'scheduled', 'draft', 'draft'])
    const found = await Promise.all(['a', 'b', 'c', 'd'].map(async (path) => states(await at(path))))
    expect(found).toEqual([{ unpublish: 'armed' }, { publish: 'armed', unpublish: 'armed' }, {}, {}])
    expect((await at('a')).takedown).toMatchObject({ unpublishAt: '2050-01-01T00:00:00.000Z' })
  })
})

describe('importing again', () => {
  test('undoes nothing that people have done since', async () => {
    const file = site(OLD, COMING, { slug: 'moved' }, { ...COMING, slug: 'edited' }, { slug: 'down' })
    await run(file)
    await desk.edit(await at('old'))
    await cancelSchedule(desk.editor, { documentId: (await at('coming')).id })
    await saveDocument(desk.editor, { ...seen(await at('moved')), path: 'elsewhere' })
    await desk.edit(await at('edited'))
    await desk.move(await at('down'), 'archived')
    expect(new Set(outcomes(await again(file)))).toEqual(new Set(['unchanged']))
  })

  test('brings back a page that was deleted', async () => {
    await run(site(OLD))
    await deleteDocument(desk.editor, { documentId: (await at('old')).id })
    expect(outcomes(await run(site(OLD)))).toEqual(['published'])
  })

  test('with new text suspends a schedule, and never arms it again', async () => {
    await run(site(COMING))
    const revised = site({ ...COMING, body: 'Revised.', dateGmt: '2051-01-01 09:00:00' })
    const suspended = { outcome: 'draft', reason: expect.stringContaining('re-confirmation') }
    expect((await run(revised)).items).toMatchObject([suspended])
    await again(revised)
    const schedule = { state: 'needs_reconfirm', publishAt: '2050-01-01T09:00:00.000Z' }
    expect(await desk.scheduleOf(await at('coming'))).toMatchObject(schedule)
  })

  test('with a new time moves the schedule, but does not schedule an edit made here', async () => {
    await run(site(COMING, { ...COMING, slug: 'edited' }))
    const edited = await at('edited')
    await cancelSchedule(desk.editor, { documentId: edited.id })
    await desk.edit(edited)

    const later = { ...COMING, dateGmt: '2051-01-01 09:00:00' }
    expect(outcomes(await run(site(later, { ...later, slug: 'edited' })))).toEqual(['scheduled', 'unchanged'])
    expect(await at('coming')).toMatchObject({ versionNumber: 1, schedule: { publishAt: '2051-01-01T09:00:00.000Z' } })
    expect(await at('edited')).toMatchObject({ schedule: null })
  })

  test("arms a calendar's new text for a live page, and never another site's post", async () => {
    const own = await desk.publish(await namesake('coming'))
    expect(outcomes(await run(site(COMING)))).toEqual(['draft'])
    await again(site(COMING))
    expect(await desk.reload(own)).toMatchObject({ schedule: null })
    expect(outcomes(await run(csvOf('Slug,Date,Body', 'coming,2050-06-01,New.')))).toEqual(['scheduled'])
  })

  test.each([{ status: 'private' }, { status: 'trash', slug: 'old__trashed' }])(
    'says that a post which has since become %j is still live here',
    async (change) => {
      await run(site(OLD))
      expect(reasons(await run(site({ ...OLD, ...change })))).toEqual([expect.stringContaining('is live here')])
    },
  )

  test('with a corrected date re-dates a live page, unless it has been edited here', async () => {
    await run(site(OLD, { ...OLD, slug: 'edited' }))
    await desk.edit(await at('edited'))
    const earlier = { ...OLD, dateGmt: '2018-04-25 12:30:00' }
    const file = site(earlier, { ...earlier, slug: 'edited' })
    expect((await run(file)).items).toMatchObject([
      { outcome: 'published' },
      { reason: expect.stringContaining('keeps its date') },
    ])
    await again(file)
    expect(await at('old')).toMatchObject({ status: 'published', publishedAt: '2018-04-25T12:30:00.000Z' })
    expect(await at('edited')).toMatchObject({ status: 'draft', publishedAt: '2019-04-25T12:30:00.000Z' })
  })

  test('with new text replaces a live page that it brought, and no other', async () => {
    await run(site(OLD))
    const own = await desk.publish(await namesake('about', 'Post 2'))
    const file = site({ ...OLD, body: 'Revised.' }, { slug: 'about' })
    expect(outcomes(await run(file))).toEqual(['published', 'draft'])
    await again(file)
    expect(await desk.served({ collection: 'news', path: 'old' })).toMatchObject({
      body: expect.stringMatching(/^Revised/),
    })
    expect(await at('about')).toMatchObject({ versionNumber: 2, liveVersionId: own.versionId })
  })

  test('with a new date or status still leaves alone a live page that it did not bring', async () => {
    const own = await desk.publish(await namesake('old'))
    await run(site({ ...OLD, status: 'draft' }))
    for (const dateGmt of [OLD.dateGmt, '2019-04-26 12:30:00', COMING.dateGmt]) {
      expect(reasons(await again(site({ ...OLD, dateGmt })))).toEqual([expect.stringContaining('waits as a draft')])
    }
    expect(await desk.reload(own)).toMatchObject({ liveVersionId: own.versionId, schedule: null })
  })

  test.each(['publish', 'draft'])(
    'with new text takes along no translation added here to a %s post',
    async (status) => {
      await run(site({ ...OLD, status }))
      const page = await at('old')
      const locales = { ...page.locales, de: { title: 'Entwurf', body: 'Ungelesen.' } }
      await saveDocument(desk.writer, { ...seen(page), locales })
      expect(outcomes(await run(site({ ...OLD, body: 'Revised.' })))).toEqual(['draft'])
      await again(site({ ...OLD, body: 'Revised.', dateGmt: '2019-04-26 12:30:00' }))
      expect(outcomes(await run(site({ ...OLD, body: 'Revised again.' })))).toEqual(['draft'])
      expect(await at('old')).toMatchObject({ versionNumber: 4, liveVersionId: page.liveVersionId })
    },
  )

  test.each(['document.published', 'schedule.created'] as const)(
    'finishes one that broke off at %s',
    async (action) => {
      const file = site(OLD, COMING)
      await desk.whileCommitFails(action, () => expect(call(file, { dryRun: false })).rejects.toThrow())
      expect(outcomes(await run(file))).toEqual(['published', 'scheduled'])
      expect(await desk.db.client.version.count()).toBe(2)
      expect(await desk.actions(await at('old'))).toEqual(['document.created', 'document.published'])
    },
  )

  test('does not publish an edit made after it broke off', async () => {
    await desk.whileCommitFails('document.published', () =>
      expect(call(site(OLD), { dryRun: false })).rejects.toThrow(),
    )
    await desk.edit(await at('old'))
    expect(reasons(await again(site(OLD)))).toEqual(['It has been edited here since it was imported.'])
  })

  test.skipIf(!hasServer)('at the same moment makes each page and plan once', async () => {
    const twice = (file: typeof posts) => Promise.all([1, 2].map(() => call(file, { dryRun: false, plan: true })))
    const posts = site(...Array.from({ length: 30 }, () => ({})))
    const results = [...(await twice(posts)), ...(await twice(csvOf('Title,Date', 'Idea,2050-01-01')))]
    expect(results.flatMap(outcomes)).not.toContain('error')
    const { version, livePage, deliverable } = desk.db.client
    expect([await version.count(), await livePage.count(), await deliverable.count()]).toEqual([30, 30, 1])
  })
})

describe('the rules that hold by hand', () => {
  test('a Viewer may not import, and a Writer makes only drafts, which an Editor can then finish', async () => {
    const file = site(OLD, COMING)
    await desk.expectRefusal(() => call(file, { by: desk.viewer, dryRun: false }), 'FORBIDDEN')
    const drafts = await run(file, { by: desk.writer, approve: true, backdate: true })
    expect(drafts.items).toMatchObject(
      Array(2).fill({ outcome: 'draft', reason: expect.stringContaining('may not publish') }),
    )
    expect([await desk.db.client.livePage.count(), await desk.db.client.schedule.count()]).toEqual([0, 0])
    expect(outcomes(await run(file))).toEqual(['published', 'scheduled'])
  })

  test('someone who may create but not edit leaves existing pages alone', async () => {
    await namesake('old')
    const by = await desk.member('Contributor', ['collections.news.read', 'collections.news.create'])
    expect(outcomes(await run(site(OLD, COMING), { by }))).toEqual(['skipped', 'draft'])
  })

  test('a collection that wants approved pages gets drafts, unless the importer approves them', async () => {
    const file = site(OLD, COMING, { status: 'draft' })
    const { items } = await run(file, { collection: 'docs' })
    expect(items.map(({ outcome, unlessAsked }) => `${outcome} ${unlessAsked}`)).toEqual([
      'draft approve',
      'draft approve',
      'draft undefined',
    ])
    expect(outcomes(await run(file, { collection: 'docs', approve: true }))).toEqual([
      'published',
      'scheduled',
      'unchanged',
    ])
    expect(await desk.actions(await at('old'))).toEqual([
      'document.created',
      'document.status_changed',
      'document.published',
    ])
    expect(await at('post-3')).toMatchObject({ status: 'draft' })
  })

  test('nothing goes out without a second approver where one is wanted, and an old post then keeps its date', async () => {
    await wantApprover()
    const file = site(OLD, COMING, { ...OLD, slug: 'missed', status: 'future' })
    const { items } = await run(file, { backdate: true, approve: true })
    expect(items).toMatchObject(Array(3).fill({ outcome: 'scheduled', needsApproval: true }))
    await again(file, { backdate: true })
    await sweepDue(desk.runtime)
    expect(await desk.db.client.livePage.count()).toBe(0)

    await expect(approve(await at('old'), desk.editor)).rejects.toMatchObject({ code: 'FORBIDDEN' })
    for (const path of ['old', 'missed']) await approve(await at(path), desk.admin)
    await sweepDue(desk.runtime)
    for (const path of ['old', 'missed'])
      expect(await at(path)).toMatchObject({ publishedAt: '2019-04-25T12:30:00.000Z' })
  })

  test("the operator's hook holds back its own page only, and hears of the rest", async () => {
    const heard: string[] = []
    const hooks = {
      beforeStatusChange: ({ path }: { path: string }) => (path === 'old' ? Promise.reject(new Error('Legal')) : null),
      afterStatusChange: ({ path, to }: { path: string; to: string }) => heard.push(`${path} ${to}`),
    }
    const { items } = await call(site(OLD, { slug: 'fine' }), { by: desk.configured({ hooks }), dryRun: false })
    expect(items).toMatchObject([
      { outcome: 'draft', reason: expect.stringContaining('Legal') },
      { outcome: 'published' },
    ])
    expect([heard, await isServed('old')]).toEqual([['fine published'], false])
  })

  test('with scheduling turned off, old posts go out and coming ones stay drafts', async () => {
    const by = desk.configured({ scheduledPublication: { enabled: false } })
    expect(outcomes(await run(site(OLD, COMING), { by }))).toEqual(['published', 'draft'])
  })

  test('the history and the audit log name the importer', async () => {
    await run(site(OLD, {}, COMING))
    expect(await history(desk)).toMatchObject([{ status: 'live', pageCount: 2, initiator: { name: 'Editor' } }])
    const rows = [...(await desk.audit(await at('old'))), ...(await desk.audit(await at('coming')))]
    expect(rows.map(({ action, actorName }) => `${actorName} ${action}`)).toEqual([
      'Editor document.created',
      'Editor document.published',
      'Editor document.created',
      'Editor schedule.created',
    ])
  })

  test('a page that is edited while the import runs is not published', async () => {
    const hooks = { beforeStatusChange: async () => void (await desk.edit(await at('old'))) }
    const { items } = await call(site(OLD), { by: desk.configured({ hooks }), dryRun: false })
    expect([items[0]!.reason, await isServed('old')]).toEqual([expect.stringContaining('changed during'), false])
  })
})

describe('bad input', () => {
  test('a row that cannot be saved is its own error, and the others go in', async () => {
    const file = await zipOf({
      'a.md': post(`title: ${'x'.repeat(LIMITS.titleLength + 1)}`),
      'b.md': post('title: B', 'x'.repeat(LIMITS.versionBytes)),
      'c.md': post('title: C', `![](/site/_images/${crypto.randomUUID()}.png)`),
      'd.md': post('title: D'),
    })
    const result = await run(file)
    expect(outcomes(result)).toEqual(['error', 'error', 'error', 'draft'])
    const causes = [
      /^The title is too long. Use at most/,
      /^A version holds at most 1 MB/,
      /is not in this workspace/,
      /no date/,
    ]
    expect(reasons(result)).toEqual(causes.map((cause) => expect.stringMatching(cause)))
  })

  test.each([
    ['empty.csv', '', /is empty/],
    ['photo.png', 'x', /cannot be imported/],
    ['old.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /Save it as .xlsx/],
    ['cut.zip', Buffer.from('504b030414000000', 'hex'), /damaged or incomplete/],
    ['latin.csv', Buffer.from('Title,Date\nCafé,2050-01-01', 'latin1'), /not UTF-8/],
    ['none.xml', wxr([]), /no post/],
  ])('%s is refused with the cause', (name, data, cause) =>
    desk.expectRefusal(() => call(fileOf(name, data), { dryRun: false }), 'VALIDATION', cause),
  )

  test('a file with no extension is known by how it begins, and an export by the zip around it', async () => {
    const formats = [
      fileOf('blob', wxr([{}])),
      fileOf('blob', post('title: T')),
      fileOf('blob', 'Title,Date\nT,2050-01-01'),
    ]
      .concat(await zipOf({ 'site/export.xml': wxr([{}]) }))
      .map(async (file) => (await call(file, {})).format)
    expect(await Promise.all(formats)).toEqual(['wordpress', 'markdown', 'csv', 'wordpress'])
  })

  test('only an export can do without a collection', () =>
    desk.expectRefusal(() => importSource(desk.editor, site(OLD), { dryRun: false }), 'VALIDATION', /^collection/))
})

test('progress is reported batch by batch, and ends at the total', async () => {
  const seen: number[] = []
  const file = csvOf('Title,Date', ...Array.from({ length: 1_500 }, (_, n) => `Idea ${n},2050-01-01`))
  await importSource(desk.editor, file, { collection: 'news' }, ({ done, total }) => seen.push(done / total))
  expect(seen).toEqual([0, 1_000 / 1_500, 1])
})
