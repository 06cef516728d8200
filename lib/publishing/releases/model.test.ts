import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeDocument } from '@/lib/editing/documents/merge-document'
import { isRefusal } from '@/lib/platform/refusal'
import { changesOn } from '@/test/changes'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import { DAY } from '@/test/model'
import {
  BLANK_TEXT,
  checkReleases,
  editParagraph,
  PARAGRAPHS,
  type Authorized,
  type Witness,
} from '@/test/release-model'
import { releasesOn } from '@/test/releases'
import { withChecks } from '@/test/rules'
import { last, sweepDue } from '@/test/sweep'
import { listReleases } from './list-releases'
import { removeReleaseItem } from './remove-item'
import { scheduleRelease } from './schedule-release'

const database = useDatabase()

const SEED = Number(process.env.PRESSTIME_TEST_SEED ?? 1)
const RUNS = Number(process.env.PRESSTIME_TEST_RUNS ?? 3)
const [PAGES, RELEASES, COMMANDS] = [2, 3, 90]
/** A failure is reported only once its sequence has been cut down, which takes many more runs. */
const SHRINKING_MS = 900_000

type Named = { id: string }

/**
 * A desk whose people are careful: they bring every change in before they authorize anything. Whatever order they work
 * in, nothing that has been live may then be erased.
 */
async function openScene() {
  await database.empty()
  const desk = withChecks(await openDesk(database.db))
  const [releases, changes] = [releasesOn(desk), changesOn(desk)]
  const pages: Named[] = []
  for (let count = 0; count < PAGES; count++)
    pages.push(await changes.livePage({ locales: { en: { title: 'Page', body: BLANK_TEXT } } }))
  const witness: Witness = { authorized: new Map(), checked: 0 }
  const open: Named[] = []
  let edits = 0
  const nextEdit = () => editParagraph(edits++ % PARAGRAPHS)

  /** Notes what is on a page's timeline now as what an author saw. A new time may also put a text after its own base. */
  async function seenAt(page: Named, stopId: string, versionId: string | null): Promise<[string, Authorized]> {
    const stop = (await releases.timeline(page)).find(({ id }) => id === stopId)
    return [page.id, { versionId, over: [stop?.previousVersionId ?? null, stop?.baseVersionId ?? null] }]
  }

  async function authorize(release: Named, act: () => Promise<unknown>) {
    for (const { documentId, problems } of await releases.items(release)) {
      if (problems.some(({ code }) => code === 'base_changed')) await releases.merge({ id: documentId }, release)
    }
    const items = await releases.items(release)
    const seen = await Promise.all(
      items.map(({ documentId: id, offeredVersionId }) => seenAt({ id }, release.id, offeredVersionId)),
    )
    await act()
    const left = new Set((await releases.items(release)).map(({ documentId }) => documentId))
    witness.authorized.set(release.id, new Map(seen.filter(([id]) => left.has(id))))
  }

  /** Brings the live page's change into the draft, and edits that. */
  async function freshDraft(page: Named) {
    const { versionId, correction } = await desk.reload(page)
    const input = { documentId: page.id, expectedVersionId: versionId, previousVersionId: correction?.toVersionId }
    if (correction) await mergeDocument(desk.editor, input)
    return releases.write(page, undefined, nextEdit())
  }

  const commands = {
    saveInRelease: (page: Named, release: Named) => releases.write(page, release, nextEdit(), desk.writer),
    saveDraft: (page: Named) => releases.write(page, undefined, nextEdit(), desk.writer),
    pin: async (page: Named, release: Named) => releases.pin(release, await freshDraft(page)),
    takeDown: (page: Named, release: Named) => releases.takeDown(release, page),
    remove: (page: Named, { id }: Named) => removeReleaseItem(desk.editor, { releaseId: id, documentId: page.id }),
    schedule: (_: Named, release: Named, days: number) =>
      authorize(release, async () => {
        const time = { publishAt: await desk.fromNow(days * DAY), evenIfBaseChanged: true }
        await scheduleRelease(desk.editor, { ...(await releases.shown(release)), ...time })
      }),
    confirm: (_: Named, release: Named) => authorize(release, () => releases.confirm(release)),
    publish: (_: Named, release: Named) => authorize(release, () => releases.publish(release)),
    split: (_: Named, release: Named) => authorize(release, () => releases.split(release)),
    cancel: (_: Named, release: Named) => releases.cancel(release),
    async scheduleOwn(page: Named, _: Named, days: number) {
      await desk.schedule(await freshDraft(page), await desk.fromNow(days * DAY))
      if ((await desk.scheduleOf(page)).state !== 'armed') await desk.confirm(await releases.merge(page))
      witness.authorized.set(page.id, new Map([await seenAt(page, 'publish', (await desk.scheduleOf(page)).versionId)]))
    },
    takeDownOwn: async (page: Named, _: Named, days: number) => changes.takeDown(page, await desk.fromNow(days * DAY)),
    correct: async (page: Named) => changes.correct(page, nextEdit()((await releases.liveBody(page)) ?? '')),
    undo: async () => changes.undo(await last(desk)),
    async sweep(_: Named, __: Named, days: number) {
      await desk.pass((days - 0.5) * DAY)
      await Promise.all([sweepDue(desk.runtime), sweepDue(desk.runtime)])
      const late = (await listReleases(desk.editor, { state: 'armed' })).items.filter(({ overdue }) => overdue)
      expect(late, 'A release that is due goes out, or is suspended').toEqual([])
    },
  }

  async function run({
    name,
    page,
    release,
    days,
  }: {
    name: keyof typeof commands
    page: number
    release: number
    days: number
  }) {
    if (!open[release] || (await releases.stateOf(open[release])) === 'live')
      open[release] = await releases.create('Release')
    const done = await commands[name](pages[page]!, open[release], days).then(
      () => [name],
      (error: unknown) => (isRefusal(error) ? [] : Promise.reject(error)),
    )
    return [...done, ...(await checkReleases(desk, witness))]
  }
  return run
}

const WEIGHTS = {
  ...{ saveInRelease: 9, saveDraft: 2, pin: 2, takeDown: 1, remove: 1, schedule: 7, confirm: 6, publish: 1, split: 1 },
  ...{ cancel: 1, scheduleOwn: 2, takeDownOwn: 2, correct: 2, undo: 1, sweep: 4 },
}

const command = fc.record({
  name: fc.constantFrom(
    ...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array<keyof typeof WEIGHTS>(weight).fill(name as never)),
  ),
  page: fc.nat(PAGES - 1),
  release: fc.nat(RELEASES - 1),
  days: fc.integer({ min: 1, max: 3 }),
})

test(
  'in any order of commands no release is seen in part, and no version goes over one that its authorizer was not shown',
  async () => {
    const met = new Set<string>()
    const property = fc.asyncProperty(fc.array(command, { maxLength: COMMANDS, size: 'max' }), async (commands) => {
      const run = await openScene()
      for (const each of commands) for (const name of await run(each)) met.add(name)
    })
    await fc.assert(property, {
      seed: SEED,
      numRuns: RUNS,
      unbiased: true,
      includeErrorInReport: true,
    })
    const outcomes = ['a release updated a page', 'a schedule updated a page', 'a release of several pages went out']
    expect([...Object.keys(WEIGHTS), ...outcomes].filter((name) => !met.has(name))).toEqual([])
  },
  SHRINKING_MS,
)
