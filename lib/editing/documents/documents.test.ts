import { describe, expect, test } from 'vitest'
import { listDocuments } from '@/lib/content/documents/list-documents'
import { getVersion, listVersions } from '@/lib/content/documents/versions'
import { parseInput } from '@/lib/platform/parse'
import { hasServer } from '@/test/database'
import { seen, useDesk } from '@/test/rules'
import { createDocuments, createDocumentsSchema } from './create-documents'
import { restoreVersion } from './restore-version'
import { saveDocument, saveDocumentSchema } from './save-document'

const desk = useDesk()

const text = { title: 'Title', body: 'Body.' }
const given = (path: string, more = {}) => ({ collection: 'news', path, locales: { en: text }, ...more })
const batch = async (documents: object[]) =>
  (await createDocuments(desk.editor, parseInput(createDocumentsSchema, { documents }))).items
const create = async (more: object) => (await batch([given('page', more)]))[0]!
const save = async (page: { id: string; versionId: string }, changes: object) =>
  saveDocument(desk.writer, parseInput(saveDocumentSchema, { ...seen(page), ...changes }))

describe('a version', () => {
  test('keeps its content when the next one is saved', async () => {
    const content = {
      path: 'guides/install',
      byline: 'The desk',
      leadImage: 'https://example.com/lead.png',
      locales: {
        en: { title: 'Install', summary: 'How to.', body: '  # One\r\n\n"Two" \\u0000 ', fields: { tags: ['a'] } },
        de: { title: 'Einrichten', summary: null, body: '', fields: {} },
      },
    }
    const first = await create(content)
    const second = await save(first, { locales: { de: text }, byline: null })
    expect(second).toMatchObject({ versionNumber: 2, path: content.path, byline: null, leadImage: content.leadImage })
    expect(Object.keys(second.locales)).toEqual(['de'])
    expect(await getVersion(desk.viewer, { documentId: first.id, versionId: first.versionId })).toMatchObject(content)
  })

  test.each([
    { $type: 'Card', value: 1 },
    { card: { $type: 'DateTime', value: 'soon' }, raw: { prisma__type: 'bigint', prisma__value: 'x' } },
    { at: '2027-01-01T00:00:00.000Z', large: 1e300, small: 5e-324, none: null, '': [], constructor: 'text' },
  ])('gives back the extra fields %j as they were saved', async (fields) => {
    const locales = { en: { ...text, fields } }
    const page = await create({ locales })
    expect(page.locales.en?.fields).toEqual(fields)
    await desk.expectNoChange(() => save(page, { locales }))
    expect((await desk.served(await desk.publish(page)))?.fields).toEqual(fields)
  })

  test.each([
    "versions SET path = 'other'",
    "versions SET title = 'Other'",
    "versions SET byline = 'Other'",
    "versions SET lead_image = '/other.png'",
    "versions SET source_id = 'other'",
    "version_locales SET body = 'Other.'",
  ])('is guarded by the database against UPDATE %s', async (change) => {
    await desk.draft()
    await expect(desk.db.client.$executeRawUnsafe(`UPDATE ${change}`)).rejects.toThrow(/never change/)
  })

  test('is restored as a new draft, and only into its own document', async () => {
    const first = await create({ sourceId: 'abc123' })
    const second = await desk.publish(await save(first, { path: 'moved', locales: { de: text } }))
    const restore = (versionId: string) => restoreVersion(desk.writer, { ...seen(second), versionId })
    const other = await desk.draft()
    await desk.expectRefusal(() => restore(other.versionId), 'NOT_FOUND')

    const third = await restore(first.versionId)
    expect(third).toMatchObject({ status: 'draft', sourceId: null, liveVersionId: second.versionId })
    expect([third.path, third.locales]).toEqual([first.path, first.locales])
    expect((await listVersions(desk.viewer, { documentId: first.id })).total).toBe(3)
    await desk.expectRefusal(() => restore(first.versionId), 'STALE_VERSION')
  })
})

describe('a save', () => {
  test.each(['approved', 'published'] as const)('that changes nothing leaves a page %s', async (status) => {
    const locales = { en: { ...text, fields: { a: 1, b: { c: 2, d: 3 } } }, de: text }
    const page = await desk.move(await create({ path: 'café', locales, set: 'Manual', sourceId: 'abc123' }), status)
    for (const same of [
      {},
      { locales: page.locales, set: 'Manual', sourceId: 'abc123' },
      { locales: { de: { ...text, summary: '', fields: {} }, en: { ...text, fields: { b: { d: 3, c: 2 }, a: 1 } } } },
      { path: 'cafe\u0301', byline: '', leadImage: null },
    ]) {
      await desk.expectNoChange(async () => expect(await save(page, same)).toEqual(page))
    }
  })

  test('makes a draft, and the live version keeps serving', async () => {
    const live = await desk.publish(await desk.draft())
    expect(await save(live, { path: 'moved' })).toMatchObject({ status: 'draft', liveVersionId: live.versionId })
    expect(await desk.served(live)).toMatchObject({ versionId: live.versionId })
    expect(await desk.served({ ...live, path: 'moved' })).toBeUndefined()
  })

  test("never overwrites someone else's", async () => {
    const page = await desk.draft()
    await desk.edit(page)
    await desk.expectRefusal(() => desk.edit(page), 'STALE_VERSION')
  })

  test.skipIf(!hasServer)('has one winner among several at once', async () => {
    const page = await desk.draft()
    const results = await Promise.allSettled([1, 2, 3, 4].map(() => desk.edit(page)))
    const outcomes = results.map((result) => (result.status === 'rejected' ? result.reason.code : 'saved'))
    expect(outcomes.sort()).toEqual(['STALE_VERSION', 'STALE_VERSION', 'STALE_VERSION', 'saved'])
  })

  test('carries a source id only when it gives one', async () => {
    const second = await save(await create({ sourceId: 'abc123' }), { byline: 'The desk' })
    expect(second.sourceId).toBeNull()
    expect(await save(second, { sourceId: 'def456' })).toMatchObject({ sourceId: 'def456', versionNumber: 3 })
  })

  test('keeps the set, or moves the document to another without a version', async () => {
    const page = await desk.edit(await create({ set: 'Manual' }))
    expect(page.set).toBe('Manual')
    expect(await save(page, { set: 'Campaign' })).toMatchObject({ set: 'Campaign', versionId: page.versionId })
    expect((await listDocuments(desk.viewer, { set: 'Manual' })).total).toBe(0)
    expect((await listDocuments(desk.viewer, { set: 'Campaign' })).total).toBe(1)
    expect(await save(page, { set: null })).toMatchObject({ set: null, versionId: page.versionId })
  })
})

describe('a batch', () => {
  test('of 1,000 comes back in order, each a draft with its audit row', async () => {
    const paths = Array.from({ length: 1_000 }, (_, index) => `page-${1_000 - index}`)
    const items = await batch(paths.map((path) => given(path, { set: 'Manual' })))
    expect(items.map(({ path, status, set }) => [path, status, set])).toEqual(paths.map((p) => [p, 'draft', 'Manual']))
    expect(await desk.db.client.auditEvent.count({ where: { action: 'document.created' } })).toBe(1_000)
    await expect(batch([...paths, 'more'].map((path) => given(path)))).rejects.toMatchObject({ code: 'TOO_LARGE' })
  })

  test('makes nothing, not even its set, if one document is refused', async () => {
    await desk.draft({ path: 'taken' })
    for (const [bad, code] of [
      [given('taken'), 'CONFLICT'],
      [given('good'), 'CONFLICT'],
      [given('bad', { collection: 'unknown' }), 'NOT_FOUND'],
      [given('bad', { locales: { fr: text } }), 'VALIDATION'],
    ] as const) {
      await desk.expectRefusal(() => batch([given('good', { set: 'New' }), bad]), code)
    }
  })
})

test('a version holds 1 MB, counted in bytes over all of its locales', async () => {
  const half = { title: 'T', body: `${'é'.repeat(2 ** 18 - 1)}.` }
  const page = await create({ locales: { en: half, de: half } })
  const over = { locales: { en: half, de: { ...half, summary: '.' } } }
  await expect(save(page, over)).rejects.toMatchObject({ code: 'TOO_LARGE' })
})

test('what the database cannot hold, or the model does not know, is refused with its field', async () => {
  const page = await desk.draft()
  const deep = JSON.parse(`${'{"a":'.repeat(5_000)}1${'}'.repeat(5_000)}`)
  for (const [bad, field] of [
    [{ locales: {} }, /locales/],
    [{ locales: { fr: text } }, /"fr"/],
    [{ locales: { constructor: text } }, /locale/],
    [{ locales: { en: { ...text, title: ' ' } } }, /title/],
    [{ locales: { en: { ...text, body: 'a\0b' } } }, /body/],
    [{ locales: { en: { ...text, summary: '\ud800' } } }, /summary/],
    [{ locales: { en: { ...text, fields: { '\0': 1 } } } }, /fields/],
    [{ locales: { en: { ...text, fields: deep } } }, /fields/],
    [{ leadImage: 'javascript:void(0)' }, /leadImage/],
    [{ status: 'published' }, /status/],
  ] as const) {
    await desk.expectRefusal(() => create(bad), 'VALIDATION', field)
    await desk.expectRefusal(() => save(page, bad), 'VALIDATION', field)
  }
})
