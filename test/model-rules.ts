import { randomUUID } from 'node:crypto'
import { SCHEDULE_KINDS, type ScheduleKind } from '@/lib/content/documents/pending'
import { STATUSES } from '@/lib/content/documents/status'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import type { Context } from '@/lib/identity/access/context'
import type { ReviewStatus } from '@/lib/identity/access/review-statuses'
import { approveRevert } from '@/lib/publishing/deployments/approve-revert'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { confirmSchedule } from '@/lib/publishing/schedules/confirm-schedule'
import { requestPublish } from '@/lib/publishing/schedules/request-publish'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { changesOn } from './changes'
import {
  asked,
  changeLiveUnder,
  currentOf,
  DAY,
  end,
  goesBack,
  hasSchedule,
  qualifies,
  serve,
  statusOf,
  suspend,
  takesCurrent,
  waits,
  type Model,
  type ModelPage,
  type ModelSchedule,
} from './model'
import { seen, type RulesDesk } from './rules'

/** One try at a command, on one page. */
export interface Attempt {
  model: Model
  desk: RulesDesk
  page: ModelPage
  by: Context
  /** Who answers for the caller: a token counts as its owner. */
  person: string
  mayPublish: boolean
  /** The version that the caller names, and whether it is the current one. */
  saw: { id: string; versionId: string }
  fresh: boolean
  /** The deployment that made each of a page's changes, by the page's id. */
  deployments: Record<string, string[]>
}

export interface Rule<Result = unknown> {
  allowed: boolean
  real: () => Promise<Result>
  /** What the command does to the model, if it is allowed. */
  effect(result: Result): void
}

/** An instant lies half a day short of its day, so that the test's own running time cannot matter. */
const inDays = ({ model, desk }: Attempt, days: number) => ({
  at: model.today + days - 0.5,
  instant: () => desk.fromNow((days - 0.5) * DAY),
})

/** Of two instants that are equal here, the one that is chosen later is really later, by the test's running time. */
function mayArm({ model, page, mayPublish }: Attempt, versionId: string, at = -Infinity) {
  const { correct, unpublish } = page.schedules
  const isBlocked = correct !== undefined || unpublish?.state === 'needs_reconfirm'
  return mayPublish && qualifies(model, page, versionId) && !isBlocked && at < (unpublish?.at ?? Infinity)
}

/** The text comes first and then the time, each from someone other than whoever asked for it. */
const mayApprove = ({ model, person, mayPublish }: Attempt, schedule?: ModelSchedule) =>
  mayPublish &&
  schedule?.state === 'needs_approval' &&
  (!model.wantsApprover || person !== (schedule.text.accepted ? schedule.by : schedule.text.by))

function approved({ model, person }: Attempt, schedule: ModelSchedule) {
  schedule.text.accepted ||= person !== schedule.text.by
  if (model.wantsApprover && person === schedule.by) return
  Object.assign(schedule, {
    state: 'armed',
    by: person,
    restored: false,
    at: schedule.atOnce ? model.today : schedule.at,
  })
}

const atOnce = ({ model, person }: Attempt, versionId: string | null, before?: ModelSchedule): ModelSchedule => ({
  at: model.today,
  atOnce: true,
  ...asked(model, person, versionId, before),
})

export const save = ({ desk, page, by, saw, fresh }: Attempt): Rule<{ versionId: string }> => ({
  allowed: fresh,
  real: () => desk.edit(saw, undefined, by),
  effect({ versionId }) {
    page.drafts.push(versionId)
    page.statuses[versionId] = 'draft'
    if (!page.schedules.publish?.kept) suspend(page)
  },
})

/** Schedules a publication, or moves the one that the page has. */
export function schedule(attempt: Attempt, days: number): Rule {
  const { model, page, by, saw, fresh } = attempt
  const { at, instant } = inDays(attempt, days)
  const kept = page.schedules.publish?.kept
  const versionId = kept ? page.schedules.publish!.versionId! : saw.versionId
  return {
    allowed: fresh && mayArm(attempt, versionId, at),
    real: async () => schedulePublish(by, { ...seen(saw), publishAt: await instant(), backdate: days === 0 }),
    effect: () =>
      void (page.schedules.publish = { at, kept, ...asked(model, attempt.person, versionId, page.schedules.publish) }),
  }
}

export function takeDown(attempt: Attempt, days: number): Rule {
  const { model, page, by, mayPublish } = attempt
  const { at, instant } = inDays(attempt, days)
  return {
    allowed: mayPublish && (page.live !== null || hasSchedule(page)) && at >= (page.schedules.publish?.at ?? at),
    real: async () =>
      scheduleUnpublish(by, { documentId: page.id, unpublishAt: await instant(), backdate: days === 0 }),
    effect: () =>
      void (page.schedules.unpublish = { at, ...asked(model, attempt.person, null, page.schedules.unpublish) }),
  }
}

/** Each slot here has one schedule, since no two commands name the same millisecond. */
export function moveSlot(attempt: Attempt, { kind, days }: { kind: 'publish' | 'unpublish'; days: number }): Rule {
  const { model, desk, page, by, person, mayPublish } = attempt
  const { at, instant } = inDays(attempt, days)
  const { publish, unpublish, [kind]: moved } = page.schedules
  const inOrder = kind === 'publish' ? at < (unpublish?.at ?? Infinity) : at >= (publish?.at ?? at)
  return {
    allowed: mayPublish && moved !== undefined && inOrder,
    real: async () => changesOn(desk).moveSlotOf(page, await instant(), by, kind),
    effect() {
      Object.assign(moved!, { at, atOnce: false })
      if (moved!.state === 'needs_reconfirm') return
      moved!.by = person
      if (model.wantsApprover) moved!.state = 'needs_approval'
    },
  }
}

/** Arms the current version or the kept one. If that is what a request already holds, it approves the request. */
export function confirm(attempt: Attempt, keeps: boolean): Rule {
  const { model, page, by, person, saw, fresh } = attempt
  const { publish } = page.schedules
  const real = () => confirmSchedule(by, { ...seen(saw), keepScheduledVersion: keeps })
  const namesKept = publish?.kept === true && saw.versionId === publish.versionId
  const kept = keeps || namesKept
  const versionId = kept ? publish?.versionId : saw.versionId
  if (publish && publish.state !== 'needs_reconfirm' && publish.versionId === versionId) {
    const allowed = (fresh || saw.versionId === versionId) && mayApprove(attempt, publish)
    return { allowed, real, effect: () => approved(attempt, publish) }
  }
  return {
    allowed: publish !== undefined && (fresh || namesKept) && mayArm(attempt, versionId!),
    real,
    effect: () => Object.assign(publish!, { kept, ...asked(model, person, versionId!, publish) }),
  }
}

/** Approves a request. A suspended schedule has none, so there the call confirms it. */
export function approve(attempt: Attempt, kind: ScheduleKind): Rule {
  const { model, page, by, person, mayPublish } = attempt
  const request = page.schedules[kind]
  const isSuspended = request?.state === 'needs_reconfirm'
  if (isSuspended && kind === 'publish') return confirm(attempt, false)
  const deploymentId = request?.undo?.deploymentId
  const whole = model.pages.flatMap(({ schedules: { correct } }) =>
    correct?.undo && correct.undo.deploymentId === deploymentId ? [correct] : [],
  )
  const shown = { documentId: page.id, kind, expectedVersionId: request?.versionId ?? undefined }
  return {
    allowed: isSuspended ? mayPublish : mayApprove(attempt, request),
    real: () => (deploymentId ? approveRevert(by, { deploymentId }) : confirmSchedule(by, shown)),
    effect() {
      for (const each of new Set([request!, ...whole])) {
        if (isSuspended) Object.assign(each, asked(model, person, each.versionId, each))
        else approved(attempt, each)
      }
    },
  }
}

export const cancel = ({ page, by, mayPublish }: Attempt, kind: ScheduleKind): Rule => ({
  allowed: mayPublish && kind in page.schedules,
  real: () => cancelSchedule(by, { documentId: page.id, kind }),
  effect: () => end(page, kind),
})

export function review({ desk, page, by, mayPublish, saw, fresh }: Attempt, to: ReviewStatus): Rule {
  const from = statusOf(page)
  const possible = from !== 'published' && (from !== 'archived' || to === 'draft')
  const cancelled = SCHEDULE_KINDS.filter((kind) => {
    const sendsCurrent = page.schedules[kind]?.versionId === saw.versionId || (kind === 'publish' && takesCurrent(page))
    return STATUSES.indexOf(to) < STATUSES.indexOf(from) && sendsCurrent
  })
  return {
    allowed: fresh && possible && (mayPublish || (to !== 'approved' && cancelled.length === 0)),
    real: () => desk.move(saw, to, by),
    effect() {
      page.statuses[saw.versionId] = to
      for (const kind of cancelled) end(page, kind)
    },
  }
}

export function publish(attempt: Attempt): Rule {
  const { model, desk, page, by, saw, fresh } = attempt
  return {
    allowed: fresh && !model.wantsApprover && mayArm(attempt, saw.versionId, model.today),
    real: () => desk.publish(saw, by),
    effect() {
      delete page.schedules.publish
      if (model.served) page.schedules.publish = atOnce(attempt, saw.versionId)
      else serve(model, page, saw.versionId)
    },
  }
}

export function request(attempt: Attempt): Rule {
  const { model, page, by, saw, fresh } = attempt
  return {
    allowed: fresh && model.wantsApprover && mayArm(attempt, saw.versionId, model.today),
    real: () => requestPublish(by, seen(saw)),
    effect: () => void (page.schedules.publish = atOnce(attempt, saw.versionId, page.schedules.publish)),
  }
}

export function correct(attempt: Attempt): Rule<{ id: string }> {
  const { model, desk, page, by, mayPublish } = attempt
  return {
    allowed: mayPublish && page.live !== null && !page.schedules.correct && model.publishFrom !== null,
    async real() {
      await changesOn(desk).correct(page, randomUUID(), by)
      return desk.db.client.version.findFirstOrThrow({ where: { documentId: page.id }, orderBy: { number: 'desc' } })
    },
    effect({ id }) {
      if (page.live === currentOf(page)) page.drafts.push(id)
      page.statuses[id] = 'approved'
      changeLiveUnder(page)
      if (waits(model)) page.schedules.correct = atOnce(attempt, id)
      else serve(model, page, id)
    },
  }
}

/** Undoes the deployment that made one of the page's last changes, with whatever other pages it has. */
export function undo(attempt: Attempt, back: number): Rule<{ id: string }> {
  const { model, desk, page, by, mayPublish, deployments } = attempt
  const id = deployments[page.id]?.at(-1 - back) ?? 'none'
  const steps = model.pages.flatMap((each) => {
    const change = each.changes[deployments[each.id]?.indexOf(id) ?? -1]
    return change?.isServed && goesBack(model, each, change) ? [{ each, ...change }] : []
  })
  return {
    allowed: mayPublish && steps.length > 0,
    real: () => changesOn(desk).undo({ id }, by),
    effect({ id: deploymentId }) {
      for (const { each, from, datesBefore: dates } of steps) {
        if (each.schedules.publish?.versionId === from) delete each.schedules.publish
        changeLiveUnder(each)
        if (waits(model)) each.schedules.correct = { ...atOnce(attempt, from), undo: { deploymentId, dates } }
        else serve(model, each, from, dates)
      }
    },
  }
}

export const archive = ({ model, desk, page, by, mayPublish, saw, fresh }: Attempt): Rule => ({
  allowed: fresh && (mayPublish || !(page.live || hasSchedule(page))),
  real: () => desk.move(saw, 'archived', by),
  effect() {
    serve(model, page, null)
    page.statuses[saw.versionId] = 'archived'
  },
})

export const unpublish = ({ model, page, by, mayPublish }: Attempt): Rule => ({
  allowed: mayPublish && page.live !== null,
  real: () => unpublishDocument(by, { documentId: page.id }),
  effect: () => serve(model, page, null),
})

export const remove = ({ model, page, by, mayPublish }: Attempt): Rule => ({
  allowed: mayPublish,
  real: () => deleteDocument(by, { documentId: page.id }),
  effect() {
    serve(model, page, null)
    page.deleted = true
  },
})
