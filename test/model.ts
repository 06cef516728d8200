import type { ScheduleKind, ScheduleState } from '@/lib/content/documents/pending'
import type { Status } from '@/lib/content/documents/status'
import type { ReviewStatus } from '@/lib/identity/access/review-statuses'

/** The rules, restated with no database and none of the product's code. Time is counted in days. */
export interface Model {
  today: number
  publishFrom: ReviewStatus | null
  wantsApprover: boolean
  paused: boolean
  pages: ModelPage[]
  /** On a built site: the version that the web server has of each page, by its id. */
  served?: Record<string, string>
}

export interface ModelPage {
  id: string
  /** The versions that have been current, oldest first. A correction beside a draft is not among them. */
  drafts: string[]
  statuses: Record<string, Status>
  live: string | null
  /** The live page's two dates. The model cannot foretell them, except after an undo, so it otherwise notes them. */
  dates?: string
  schedules: Partial<Record<ScheduleKind, ModelSchedule>>
  /** The page's changes on the site, oldest first. */
  changes: Change[]
  deleted: boolean
}

export interface ModelSchedule {
  /** Null for a takedown. */
  versionId: string | null
  at: number
  state: ScheduleState
  /** The person who asked for its time or, once it is armed, approved it. */
  by: string
  /** The person who asked for its version, and whether another has accepted that. */
  text: { by: string; accepted: boolean }
  /** Whether the schedule was armed when the workspace was restored, and nobody has authorized it since. */
  restored?: boolean
  kept?: boolean
  atOnce?: boolean
  undo?: { deploymentId: string; dates?: string }
}

export interface Change {
  from: string | null
  to: string | null
  datesBefore?: string
  /** Whether readers get the change. On a built site they do only after a sweep. */
  isServed: boolean
}

export const DAY = 86_400_000

const REVIEW = ['draft', 'in_review', 'approved']

export const currentOf = (page: ModelPage) => page.drafts.at(-1)!

export const statusOf = (page: ModelPage) => page.statuses[currentOf(page)]!

export const hasSchedule = (page: ModelPage) => Object.keys(page.schedules).length > 0

export const qualifies = ({ publishFrom }: Model, page: ModelPage, versionId: string) =>
  publishFrom !== null && REVIEW.indexOf(page.statuses[versionId]!) >= REVIEW.indexOf(publishFrom)

export const allSchedules = ({ pages }: Model) => pages.flatMap(({ schedules }) => Object.values(schedules))

/** Whether a pause stops a schedule. One that is asked for at once still goes out, unless it comes from a backup. */
export const isPaused = ({ paused }: Model, { state, atOnce, restored }: ModelSchedule) =>
  paused && state === 'armed' && (!atOnce || restored === true)

const isDue = (model: Model, schedule?: ModelSchedule) =>
  schedule?.state === 'armed' && schedule.at <= model.today && !isPaused(model, schedule)

/** Whether confirming the page's publication takes the current version. */
export const takesCurrent = ({ schedules: { publish } }: ModelPage) =>
  publish?.state === 'needs_reconfirm' && !publish.kept

/** A schedule's state once one person asks for its time, and for its text unless that was asked for `before`. */
export function asked({ wantsApprover }: Model, by: string, versionId: string | null, before?: ModelSchedule) {
  const text = before?.versionId === versionId ? before.text : { by, accepted: false }
  return { versionId, state: wantsApprover ? 'needs_approval' : 'armed', by, text, restored: false } as const
}

/** Whether a correction or an undo must wait for someone, or for a build. */
export const waits = (model: Model) => model.wantsApprover || model.served !== undefined

export const end = ({ schedules }: ModelPage, kind: ScheduleKind) => Reflect.deleteProperty(schedules, kind)

export function suspend({ schedules: { publish } }: ModelPage) {
  if (publish) publish.state = 'needs_reconfirm'
}

/** A correction or an undo changes what the pending text is compared with, so that must be accepted again. */
export function changeLiveUnder(page: ModelPage) {
  suspend(page)
  if (page.schedules.publish) page.schedules.publish.text.accepted = false
}

/** Puts a version live, or with null unpublishes the page, which ends all of its schedules. */
export function serve(model: Model, page: ModelPage, to: string | null, dates?: string) {
  const { live: from, statuses } = page
  if (from) statuses[from] = from === currentOf(page) ? 'draft' : 'archived'
  if (to) statuses[to] = 'published'
  else page.schedules = {}
  if (from || to) page.changes.push({ from, to, datesBefore: page.dates, isServed: !model.served })
  Object.assign(page, { live: to, dates })
}

/** What a sweep does to a page. A takedown that is due goes before all else. Gives a name for what it did, if anything. */
export function sweepPage(model: Model, page: ModelPage): string | undefined {
  const kind = (['unpublish', 'correct', 'publish'] as const).find((each) => isDue(model, page.schedules[each]))
  if (!kind) return undefined
  const { versionId, undo } = page.schedules[kind]!
  end(page, kind)
  serve(model, page, versionId, undo?.dates)
  return `swept ${undo ? 'undo' : kind}`
}

/** Whether an undo takes a change back, or leaves its page alone. */
export function goesBack(model: Model, page: ModelPage, { from, to }: Change) {
  const lastLive = page.changes.findLast((change) => change.to)?.to
  if (page.deleted || page.schedules.correct || page.live !== to || (!to && lastLive !== from)) return false
  return (
    !from || (model.publishFrom !== null && statusOf(page) !== 'archived' && !isDue(model, page.schedules.unpublish))
  )
}
