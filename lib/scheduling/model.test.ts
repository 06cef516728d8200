import fc from 'fast-check'
import { expect, test } from 'vitest'
import { REVIEW_STATUSES, STATUSES } from '@/lib/content/status'
import { updateCollection } from '@/lib/editing/update-collection'
import { deleteDocument } from '@/lib/publishing/delete-document'
import { unpublishDocument } from '@/lib/publishing/unpublish-document'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import { checkInvariants, checkServed, currentOf, DAY, follow, goLive, qualifies } from '@/test/model'
import type { Attempt, Model, ModelPage, Rule } from '@/test/model'
import { seen, withChecks, type RulesDesk } from '@/test/rules'
import { openSiteDesk, type SiteDesk } from '@/test/site-desk'
import { sweepDue } from '@/test/sweep'
import { cancelSchedule } from './cancel-schedule'
import { schedulePublish } from './schedule-publish'

const database = useDatabase()

const SEED = Number(process.env.PRESSTIME_TEST_SEED ?? 1)
const RUNS = Number(process.env.PRESSTIME_TEST_RUNS ?? 12)
const PAGES = 2
/** A failure is reported only once its sequence has been cut down, which takes many more runs. */
const SHRINKING_MS = 900_000

/** How often each command was carried out, so that a run in which all are refused cannot pass. */
const done = new Map<string, number>()
const tally = (name: string) => done.set(name, (done.get(name) ?? 0) + 1)

function command<Input>(
  name: string,
  inputs: fc.Arbitrary<Input>,
  step: (input: Input, model: Model, desk: RulesDesk) => Promise<'skipped' | undefined>,
): fc.Arbitrary<fc.AsyncCommand<Model, RulesDesk>> {
  done.set(name, 0)
  return inputs.map((input) => ({
    check: () => true,
    toString: () => `${name} ${JSON.stringify(input)}`,
    async run(model, desk) {
      const before = structuredClone(model)
      if ((await step(input, model, desk)) === 'skipped') return
      await checkInvariants(before, model, desk)
      if ('site' in desk) checkServed(before, model, (desk as SiteDesk).site)
    },
  }))
}

const seldom = fc.nat(7).map((roll) => roll === 7)
const nothing = fc.constant(undefined)

/** A command on one page, now and then by a Writer or on a version that is no longer current. */
function onPage<Value, Result>(
  name: string,
  value: fc.Arbitrary<Value>,
  rule: (attempt: Attempt, value: Value) => Rule<Result>,
) {
  const inputs = fc.record({ page: fc.nat(PAGES - 1), writer: seldom, stale: seldom, insist: fc.boolean(), value })
  return command(name, inputs, async (input, model, desk) => {
    const page = model.pages.filter(({ deleted }) => !deleted)[input.page]!
    const versionId = (input.stale && page.versionIds.at(-2)) || currentOf(page)
    const caller = { by: input.writer ? desk.writer : desk.editor, mayPublish: !input.writer }
    const view = { saw: { id: page.id, versionId }, fresh: versionId === currentOf(page) }
    const given = rule({ model, desk, page, ...caller, ...view }, input.value)
    // Most random commands are refused, and trying them all would leave little time for those that change something.
    if (!given.allowed && !input.insist) return 'skipped'
    await follow(given)
    if (given.allowed) tally(name)
    await topUp(model, desk)
  })
}

async function topUp(model: Model, desk: RulesDesk) {
  while (model.pages.filter(({ deleted }) => !deleted).length < PAGES) {
    const { id, versionId } = await desk.draft()
    model.pages.push({ id, versionIds: [versionId], status: 'draft', live: null, schedule: null, deleted: false })
  }
}

const set = (page: ModelPage, changes: Partial<ModelPage>) => void Object.assign(page, changes)

const save = onPage('save', nothing, ({ desk, page, by, saw, fresh }) => ({
  allowed: fresh,
  real: () => desk.edit(saw, undefined, by),
  effect({ versionId }) {
    const schedule = page.schedule && { ...page.schedule, armed: false }
    set(page, { versionIds: [...page.versionIds, versionId], status: 'draft', schedule })
  },
}))

/** Also reschedules. An instant lies half a day short of its day, so that the test's own running time cannot matter. */
const schedule = onPage('schedule', fc.nat(3), ({ model, desk, page, by, mayPublish, saw, fresh }, days) => ({
  allowed: mayPublish && fresh && qualifies(model, page),
  real: async () =>
    schedulePublish(by, { ...seen(saw), publishAt: await desk.fromNow((days - 0.5) * DAY), backdate: days === 0 }),
  effect: () => set(page, { schedule: { versionId: saw.versionId, day: model.today + days, armed: true } }),
}))

const confirm = onPage('confirm', nothing, ({ model, desk, page, by, mayPublish, saw, fresh }) => ({
  allowed: mayPublish && fresh && page.schedule?.armed === false && qualifies(model, page),
  real: () => desk.confirm(saw, by),
  effect: () => set(page, { schedule: { ...page.schedule!, versionId: saw.versionId, armed: true } }),
}))

const cancel = onPage('cancel', nothing, ({ page, by, mayPublish }) => ({
  allowed: mayPublish && page.schedule !== null,
  real: () => cancelSchedule(by, { documentId: page.id }),
  effect: () => set(page, { schedule: null }),
}))

const review = onPage('review', fc.constantFrom(...REVIEW_STATUSES), ({ desk, page, by, ...attempt }, to) => {
  const back = STATUSES.indexOf(to) < STATUSES.indexOf(page.status)
  const possible = page.status !== 'published' && (page.status !== 'archived' || to === 'draft')
  return {
    allowed: attempt.fresh && possible && (attempt.mayPublish || (to !== 'approved' && !(back && page.schedule))),
    real: () => desk.move(attempt.saw, to, by),
    effect: () => set(page, { status: to, schedule: back ? null : page.schedule }),
  }
})

const publish = onPage('publish', nothing, ({ model, desk, page, by, mayPublish, saw, fresh }) => ({
  allowed: mayPublish && fresh && qualifies(model, page),
  real: () => desk.publish(saw, by),
  effect: () =>
    model.served
      ? set(page, { schedule: { versionId: saw.versionId, day: model.today, armed: true } })
      : goLive(model, page),
}))

const archive = onPage('archive', nothing, ({ desk, page, by, mayPublish, saw, fresh }) => ({
  allowed: fresh && (mayPublish || !(page.live || page.schedule)),
  real: () => desk.move(saw, 'archived', by),
  effect: () => set(page, { status: 'archived', live: null, schedule: null }),
}))

const unpublish = onPage('unpublish', nothing, ({ page, by, mayPublish }) => ({
  allowed: mayPublish && page.live !== null,
  real: () => unpublishDocument(by, { documentId: page.id }),
  effect: () => set(page, { status: page.status === 'published' ? 'draft' : page.status, live: null, schedule: null }),
}))

const remove = onPage('delete', nothing, ({ page, by, mayPublish }) => ({
  allowed: mayPublish,
  real: () => deleteDocument(by, { documentId: page.id }),
  effect: () => set(page, { deleted: true, live: null, schedule: null }),
}))

const rules = fc.constantFrom('draft', 'draft', 'draft', 'in_review', 'approved', null)

const changeRule = command('change rule', rules, async (publishFrom, model, desk) => {
  await updateCollection(desk.admin, { collection: 'news', publishFrom })
  model.publishFrom = publishFrom
  for (const page of model.pages) if (page.schedule && !qualifies(model, page)) page.schedule.armed = false
  tally('change rule')
})

const wait = command('wait', fc.constant(1), async (days, model, desk) => {
  await desk.pass(days * DAY)
  model.today += days
  tally('wait')
})

const sweep = command('sweep', fc.integer({ min: 1, max: 2 }), async (atOnce, model, desk) => {
  await Promise.all(Array.from({ length: atOnce }, () => sweepDue(desk.runtime)))
  for (const page of model.pages.filter(({ schedule }) => schedule?.armed && schedule.day <= model.today)) {
    goLive(model, page)
    tally('sweep')
  }
  model.served &&= Object.fromEntries(model.pages.flatMap(({ id, live }) => (live ? [[id, live]] : [])))
})

/** A new feature adds its command here. Those listed more than once come up more often. */
const COMMANDS = [
  ...[save, save, save, schedule, schedule, schedule, schedule, confirm, confirm, confirm, cancel],
  ...[review, review, publish, archive, unpublish, remove, changeRule, wait, wait, sweep, sweep, sweep, sweep],
]

async function search(open: () => Promise<RulesDesk>, start: Partial<Model>, numRuns: number) {
  for (const name of done.keys()) done.set(name, 0)
  const property = fc.asyncProperty(fc.commands(COMMANDS, { maxCommands: 80, size: 'max' }), async (commands) => {
    await database.empty()
    const real = await open()
    const model: Model = { today: 0, publishFrom: 'draft', pages: [], published: [], ...start }
    await topUp(model, real)
    await fc.asyncModelRun(() => ({ model, real }), commands)
  })
  await fc.assert(property, { seed: SEED, numRuns, unbiased: true, includeErrorInReport: true })
  expect([...done].filter(([, times]) => times === 0)).toEqual([])
}

test(
  'in any order of commands only an authorized version goes live, never early, once, and on the record',
  () => search(async () => withChecks(await openDesk(database.db)), {}, RUNS),
  SHRINKING_MS,
)

test(
  'the same holds on a built site, which never serves what is withdrawn or early, and never goes back',
  () => search(() => openSiteDesk(database.db, { site: { buildAheadSeconds: DAY / 1000 } }), { served: {} }, RUNS / 2),
  SHRINKING_MS,
)
