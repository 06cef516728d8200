import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SCHEDULE_KINDS } from '@/lib/content/documents/pending'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import type { Context } from '@/lib/identity/access/context'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import { changesOn } from '@/test/changes'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import {
  allSchedules,
  currentOf,
  DAY,
  hasSchedule,
  isPaused,
  qualifies,
  suspend,
  sweepPage,
  type Model,
} from '@/test/model'
import { checkInvariants, checkServed, tryOnBoth } from '@/test/model-checks'
import * as rules from '@/test/model-rules'
import { pauseAsRestored } from '@/test/pause'
import { withChecks, type RulesDesk } from '@/test/rules'
import { openSiteDesk, type SiteDesk } from '@/test/site-desk'
import { sweepDue } from '@/test/sweep'
import { pauseWorkspace } from './pause-workspace'
import { resumeWorkspace } from './resume-workspace'

const database = useDatabase()

const SEED = Number(process.env.PRESSTIME_TEST_SEED ?? 3)
const RUNS = Number(process.env.PRESSTIME_TEST_RUNS ?? 8)
const PAGES = 2
/** A failure is reported only once its sequence has been cut down, which takes many more runs. */
const SHRINKING_MS = 900_000

interface Real {
  desk: RulesDesk | SiteDesk
  /** Two people, one of whom also has a token. */
  publishers: Context[]
  deployments: rules.Attempt['deployments']
}

/** What must have happened in a search, so that one in which every command is refused cannot pass. */
const expected = new Set([
  ...['publish', 'unpublish', 'correct', 'undo'].map((kind) => `swept ${kind}`),
  ...['swept what was approved', 'accepted the text alone', 'left a due schedule paused', 'suspended on resuming'],
])
const done = new Set<string>()

function command<Input>(
  name: string,
  inputs: fc.Arbitrary<Input>,
  step: (input: Input, model: Model, real: Real) => Promise<'skipped' | 'refused' | undefined>,
): fc.Arbitrary<fc.AsyncCommand<Model, Real>> {
  expected.add(name)
  return inputs.map((input) => ({
    check: () => true,
    toString: () => `${name} ${JSON.stringify(input)}`,
    async run(model, real) {
      const outcome = await step(input, model, real)
      if (outcome === 'skipped') return
      if (outcome !== 'refused') done.add(name)
      const { deployments, approved } = await checkInvariants(model, real.desk)
      real.deployments = deployments
      if (approved > 0) done.add('swept what was approved')
      if ('site' in real.desk) checkServed(model, real.desk.site)
    },
  }))
}

const seldom = fc.nat(7).map((roll) => roll === 7)
const nothing = fc.constant(undefined)

/** A command on one page by one of two publishers, now and then by a Writer or on a version that is no longer current. */
function onPage<Value, Result>(
  name: string,
  value: fc.Arbitrary<Value>,
  rule: (attempt: rules.Attempt, value: Value) => rules.Rule<Result>,
) {
  const inputs = fc.record({
    page: fc.nat(PAGES - 1),
    publisher: fc.constantFrom(0, 0, 1, 2),
    writer: seldom,
    stale: seldom,
    insist: seldom,
    value,
  })
  return command(name, inputs, async (input, model, { desk, deployments, publishers }) => {
    const pages = model.pages.filter(({ deleted }) => !deleted)
    const by = input.writer ? desk.writer : publishers[input.publisher]!
    const options = [pages[input.page]!, ...pages].map((page) => {
      const versionId = (input.stale && page.drafts.at(-2)) || currentOf(page)
      const view = { saw: { id: page.id, versionId }, fresh: versionId === currentOf(page) }
      return rule(
        { model, desk, deployments, page, by, person: by.actor.userId!, mayPublish: !input.writer, ...view },
        input.value,
      )
    })
    // Most random commands are refused, and trying them all would leave little time for those that change something.
    const given = input.insist ? options[0] : options.find(({ allowed }) => allowed)
    if (!given) return 'skipped'
    const unread = allSchedules(model).filter(({ text }) => !text.accepted)
    await tryOnBoth(given)
    if (unread.some(({ text, state }) => text.accepted && state === 'needs_approval'))
      done.add('accepted the text alone')
    await topUp(model, desk)
    return given.allowed ? undefined : 'refused'
  })
}

async function topUp(model: Model, desk: RulesDesk) {
  while (model.pages.filter(({ deleted }) => !deleted).length < PAGES) {
    const { id, versionId } = await desk.draft()
    const versions = { drafts: [versionId], statuses: { [versionId]: 'draft' as const } }
    model.pages.push({ id, ...versions, live: null, schedules: {}, changes: [], deleted: false })
  }
}

const reviewRules = fc.constantFrom('draft', 'draft', 'draft', 'draft', 'in_review', 'approved', null)

const changeReview = command('change review rule', reviewRules, async (publishFrom, model, { desk }) => {
  await updateCollection(desk.admin, { collection: 'news', publishFrom })
  model.publishFrom = publishFrom
  for (const page of model.pages) {
    const { publish, correct } = page.schedules
    if (publish && publish.state !== 'needs_reconfirm' && !qualifies(model, page, publish.versionId!)) suspend(page)
    if (correct?.versionId && publishFrom === null) delete page.schedules.correct
  }
})

const changeApprover = command('change approver rule', fc.boolean(), async (wanted, model, { desk }) => {
  await updateCollection(desk.admin, { collection: 'news', requireSecondApprover: wanted })
  for (const schedule of allSchedules(model)) {
    if (wanted && !model.wantsApprover && schedule.state === 'armed') schedule.state = 'needs_approval'
  }
  model.wantsApprover = wanted
})

const dueAndPaused = (model: Model) =>
  allSchedules(model).filter((each) => isPaused(model, each) && each.at <= model.today)

const pause = command('pause', fc.boolean(), async (restored, model, { desk }) => {
  if (!allSchedules(model).some(({ state }) => state === 'armed')) return 'skipped'
  await (restored ? pauseAsRestored(desk) : pauseWorkspace(desk.editor))
  model.paused = true
  if (restored) for (const schedule of allSchedules(model)) schedule.restored = true
})

const resume = command('resume', nothing, async (_, model, { desk }) => {
  if (!model.paused) return 'skipped'
  await resumeWorkspace(desk.editor)
  for (const schedule of dueAndPaused(model)) {
    schedule.state = 'needs_reconfirm'
    done.add('suspended on resuming')
  }
  model.paused = false
  for (const schedule of allSchedules(model)) schedule.restored = false
})

const wait = command('wait', fc.integer({ min: 1, max: 2 }), async (days, model, { desk }) => {
  if (!model.pages.some(hasSchedule)) return 'skipped'
  await desk.pass(days * DAY)
  model.today += days
})

const sweep = command('sweep', fc.integer({ min: 1, max: 2 }), async (atOnce, model, { desk }) => {
  if (!model.pages.some((page) => hasSchedule(page) || page.changes.some(({ isServed }) => !isServed))) return 'skipped'
  await Promise.all(Array.from({ length: atOnce }, () => sweepDue(desk.runtime)))
  if (dueAndPaused(model).length > 0) done.add('left a due schedule paused')
  for (const page of model.pages) {
    done.add(sweepPage(model, page) ?? 'sweep')
    for (const change of page.changes) change.isServed = true
  }
  model.served &&= Object.fromEntries(model.pages.flatMap(({ id, live }) => (live ? [[id, live]] : [])))
})

const slotMove = fc.record({ kind: fc.constantFrom('publish', 'publish', 'unpublish'), days: fc.nat(2) })
const anyKind = fc.constantFrom(...SCHEDULE_KINDS)

/** A new feature adds its command here, with how often it comes up. One that is seldom possible needs more turns. */
const COMMANDS: [number, fc.Arbitrary<fc.AsyncCommand<Model, Real>>][] = [
  [6, onPage('save', nothing, rules.save)],
  [7, onPage('schedule', fc.nat(2), rules.schedule)],
  [3, onPage('take down', fc.nat(3), rules.takeDown)],
  [4, onPage('move a slot', slotMove, rules.moveSlot)],
  [7, onPage('confirm', fc.constant(false), rules.confirm)],
  [5, onPage('keep', fc.constant(true), rules.confirm)],
  [7, onPage('approve a publication', fc.constant('publish' as const), rules.approve)],
  [7, onPage('approve a takedown', fc.constant('unpublish' as const), rules.approve)],
  [9, onPage('approve a correction or an undo', fc.constant('correct' as const), rules.approve)],
  [2, onPage('cancel', anyKind, rules.cancel)],
  [2, onPage('review', fc.constantFrom(...REVIEW_STATUSES), rules.review)],
  [3, onPage('publish', nothing, rules.publish)],
  [2, onPage('request', nothing, rules.request)],
  [3, onPage('correct', nothing, rules.correct)],
  [6, onPage('undo', fc.constantFrom(0, 0, 0, 1, 2), rules.undo)],
  [1, fc.oneof(onPage('archive', nothing, rules.archive), onPage('delete', nothing, rules.remove))],
  [2, onPage('unpublish', nothing, rules.unpublish)],
  [1, changeReview],
  [2, changeApprover],
  [4, pause],
  [6, resume],
  [2, wait],
  [10, sweep],
]

async function search(open: () => Promise<RulesDesk>, start: Partial<Model>, numRuns: number) {
  done.clear()
  const weighted = COMMANDS.flatMap(([weight, each]) => Array.from({ length: weight }, () => each))
  const property = fc.asyncProperty(fc.commands(weighted, { maxCommands: 300, size: 'max' }), async (commands) => {
    await database.empty()
    const desk = await open()
    const real = {
      desk,
      publishers: [desk.admin, desk.editor, await changesOn(desk).byToken(desk.editor)],
      deployments: {},
    }
    const model: Model = { today: 0, publishFrom: 'draft', wantsApprover: false, paused: false, pages: [], ...start }
    await topUp(model, real.desk)
    await fc.asyncModelRun(() => ({ model, real }), commands)
  })
  await fc.assert(property, { seed: SEED, numRuns, unbiased: true, includeErrorInReport: true })
  expect([...expected].filter((name) => !done.has(name))).toEqual([])
}

test(
  'in any order of commands only what is authorized and approved goes out, never early, once, and on the record',
  () => search(async () => withChecks(await openDesk(database.db)), {}, RUNS),
  SHRINKING_MS,
)

test(
  'the same holds on a built site, which never serves what is withdrawn or early, and goes back only by an undo',
  () => search(() => openSiteDesk(database.db, { site: { buildAheadSeconds: DAY / 1000 } }), { served: {} }, RUNS / 2),
  SHRINKING_MS,
)
