import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pathSchema } from '@/lib/content/documents/content-schema'
import { readVersion } from '@/lib/content/documents/versions'
import { uploadImage } from '@/lib/content/images/upload-image'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { createWorkspace } from '@/lib/editing/workspaces/create-workspace'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { importSource } from '@/lib/transfer/import/import-source'
import { changesOn } from '@/test/changes'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import { savedFrom } from '@/test/import'
import { pngOfSize } from '@/test/png'
import { seen, withChecks, type RulesDesk } from '@/test/rules'
import { sweepDue } from '@/test/sweep'
import { exportContent } from './export-content'

const database = useDatabase()

const AWKWARD = [
  '---',
  '+++',
  '\n---\n',
  '\r\n',
  '\n',
  ' ',
  '# ',
  ': ',
  '"',
  "'",
  '\\',
  '\u2028',
  '\ufeff',
  '\x85',
  '007',
  'true',
  '2019-01-01',
  '😀',
  '<<',
]
const text = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', maxLength: 6 })), { maxLength: 5 })
  .map((pieces) => pieces.join('').replaceAll('\0', ''))
const line = text.map((it) => it.replace(/[\r\n]/g, '').trim() || 'Title')
const key = text.filter((it) => it !== '__proto__')
const value = fc.oneof(
  text,
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.boolean(),
  fc.constant(null),
)
const fields = fc.dictionary(
  key,
  fc.oneof(value, fc.array(value, { maxLength: 2 }), fc.dictionary(key, value, { maxKeys: 2 })),
  { maxKeys: 3 },
)
const locale = fc.record({ title: line, summary: fc.option(text), body: text, fields })
const version = fc.record({
  locales: fc.oneof(fc.record({ en: locale }), fc.record({ de: locale }), fc.record({ en: locale, de: locale })),
  byline: fc.option(line),
  sourceId: fc.option(line),
  hasImage: fc.boolean(),
  path: fc
    .oneof(
      fc.constantFrom(
        'index',
        '_index',
        'a.de',
        'x.md/y',
        'guides/日本語',
        '2019-01-01-a',
        'node_modules/a',
        '_site/a',
      ),
      line,
    )
    .filter((it) => pathSchema.safeParse(it).success),
})
const time = (from: number, to: number) =>
  fc.record({
    publishAt: fc.integer({ min: Date.UTC(from, 0), max: Date.UTC(to, 0) }).map((at) => new Date(at).toISOString()),
    timeZone: fc.constantFrom('UTC', 'Asia/Kolkata', 'America/New_York'),
  })

/** What has happened to a document since it was written. */
const LIVES = [
  '',
  'review',
  'approve',
  'archive',
  'publish',
  'publish edit',
  'publish edit publish',
  'publish unpublish',
  'publish unpublish schedule',
  'publish expire',
  'publish edit correct',
  'schedule',
  'schedule expire',
  'schedule edit',
  'schedule edit keep',
  'publish edit schedule edit keep expire',
  'publish edit schedule edit review',
]
const document = (life: string) =>
  fc.record({
    life: fc.constant(life),
    collection: fc.constantFrom('news', 'docs'),
    set: fc.option(line),
    versions: fc.tuple(version, version, version),
    times: fc.record({ past: time(1990, 2025), coming: time(2050, 2060), end: time(2061, 2070) }),
  })
type Plan = ReturnType<typeof document> extends fc.Arbitrary<infer Made> ? Made : never

async function live(desk: RulesDesk, { life, collection, set, versions, times }: Plan, index: number) {
  const { keep, correct } = changesOn(desk)
  const inputs = versions.map(async ({ hasImage, path, locales, ...rest }) => {
    const data = pngOfSize(100 + index)
    const { url = null } = hasImage ? await uploadImage(desk.editor, { collection, data }) : {}
    const shown = Object.entries(locales).map(([tag, it]) => [tag, url ? { ...it, body: `${it.body}![](${url})` } : it])
    return { ...rest, path: `${index}/${path}`.normalize('NFC'), leadImage: url, locales: Object.fromEntries(shown) }
  })
  const [first, ...later] = await Promise.all(inputs)
  let page = await desk.draft({ ...first!, collection, set })
  const arm = async (time: typeof times.past) => {
    if (collection === 'docs') await desk.move(page, 'approved')
    await schedulePublish(desk.editor, { ...seen(page), ...time, backdate: true })
  }
  const { publishAt: unpublishAt, timeZone } = times.end
  const steps: Record<string, () => Promise<unknown>> = {
    review: () => desk.move(page, 'in_review'),
    approve: () => desk.move(page, 'approved'),
    archive: () => desk.move(page, 'archived'),
    publish: () => arm(times.past).then(() => sweepDue(desk.runtime)),
    unpublish: () => unpublishDocument(desk.editor, { documentId: page.id }),
    schedule: () => arm(times.coming),
    expire: () => scheduleUnpublish(desk.editor, { documentId: page.id, unpublishAt, timeZone }),
    edit: async () => (page = await saveDocument(desk.editor, { ...seen(page), ...later.shift()! })),
    keep: () => keep(page),
    correct: () => correct(page),
  }
  for (const step of life.split(' ').filter(Boolean)) await steps[step]!()
}

/** All that an export promises to keep, with each image named by its bytes. */
async function stateOf({ db: { client }, workspace }: Context) {
  const include = { collection: true, set: true, live: true, schedules: { orderBy: { kind: 'asc' } } } as const
  const documents = await client.document.findMany({ where: { workspaceId: workspace.id }, include })
  const images = await client.image.findMany({ where: { collection: { workspaceId: workspace.id } } })
  const digests = new Map(images.map(({ id, data }) => [id, createHash('sha1').update(data).digest('hex')]))

  const states = documents.map(
    async ({ id, collection, set, live, schedules, currentVersionId, formerPublishedAt }) => {
      const read = async (versionId: string | null | undefined) => {
        if (!versionId) return null
        const { path, byline, leadImage, locales, status, sourceId } = await readVersion(client, id, versionId)
        const json = JSON.stringify({ path, byline, leadImage, locales, status, sourceId })
        return JSON.parse(json.replace(/(?<=_images\/)[\w-]{36}/g, (image) => digests.get(image)!))
      }
      const slots = schedules.map(async ({ kind, state, dueAt, timeZone, kept, versionId }) => {
        return { kind, state, dueAt, timeZone, kept, version: await read(versionId) }
      })
      const current = await read(currentVersionId)
      const dates = [live?.publishedAt ?? formerPublishedAt, live?.updatedAt]
      const rules = [collection.path, collection.name, collection.publishFrom]
      return [
        current.path,
        { rules, set: set?.name, current, live: await read(live?.versionId), dates, slots: await Promise.all(slots) },
      ]
    },
  )
  return Object.fromEntries(await Promise.all(states))
}

test('an export imports back to the same content and times, in an empty workspace or in its own', async () => {
  const seed = Number(process.env.PRESSTIME_TEST_SEED ?? 8)
  const numRuns = Number(process.env.PRESSTIME_TEST_RUNS ?? 3)
  const property = fc.asyncProperty(fc.tuple(...LIVES.map(document)), async (plans) => {
    const desk = withChecks(await openDesk(database.db))
    for (const [index, plan] of plans.entries()) await live(desk, plan, index)
    const zip = await savedFrom(exportContent(desk.editor, {}))

    const founder = principalOf(await desk.db.client.user.findUniqueOrThrow({ where: { id: desk.admin.actor.id } }))
    const { slug } = await createWorkspace(desk.runtime, founder, { slug: `${desk.slug}-copy`, name: 'Copy' })
    const enter = () => enterWorkspace(desk.runtime, founder, slug)
    const preview = await importSource(await enter(), zip, {})
    const result = await importSource(await enter(), zip, { dryRun: false })
    expect(await stateOf(await enter())).toEqual(await stateOf(desk.editor))
    expect(result.items.map((item) => ({ ...item, documentId: undefined }))).toEqual(preview.items)

    for (const ctx of [await enter(), desk.editor]) {
      await desk.expectNoChange(async () => {
        const { counts, items } = await importSource(ctx, zip, { dryRun: false })
        expect(counts.unchanged).toBe(items.length)
      })
    }
  })
  await fc.assert(property, { seed, numRuns, endOnFailure: true })
}, 600_000)
