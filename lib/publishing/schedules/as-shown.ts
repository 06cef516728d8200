import { z } from 'zod'
import type { DocumentState } from '@/lib/content/documents/document-state'
import { SCHEDULE_KINDS, type ScheduleKind } from '@/lib/content/documents/pending'
import { documentIdSchema } from '@/lib/content/documents/read-document'
import type { Context } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import { sql, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, instantSchema } from '@/lib/platform/schemas'
import { formatWithZone } from '@/lib/platform/time/format'
import { isSplit, whatWaits } from './approval-wording'
import { readSchedules } from './read-schedules'
import type { ScheduleView } from './schedule-view'

/** The fields by which an operation names the schedule that the actor saw. */
export const shownFields = {
  expectedPublishAt: instantSchema
    .optional()
    .describe('The instant that the actor saw. If it is given and the schedule has moved since, nothing is done'),
  expectedFingerprint: idSchema
    .optional()
    .describe("The schedule's fingerprint. If it is given and the schedule has changed or gone since, nothing is done"),
}

/** The fields by which an operation that makes a schedule names the one that it replaces, or says that it saw none. */
export const replacedFields = {
  ...shownFields,
  expectedFingerprint: idSchema
    .nullish()
    .describe(
      'The fingerprint of the schedule that this replaces, or null for none. If it is given and no longer holds, nothing is done',
    ),
}

/** The field by which a change that cancels a document's schedules names those that the actor saw. */
export const expectedSchedulesSchema = z
  .strictObject({ publish: idSchema.nullish(), unpublish: idSchema.nullish(), correct: idSchema.nullish() })
  .optional()
  .describe(
    'The fingerprint of each schedule that the actor saw, or null for none. If one that this would cancel differs, nothing is done',
  )

export type ExpectedSchedules = z.output<typeof expectedSchedulesSchema>

export const shownDocumentSchema = documentIdSchema.extend({ expectedSchedules: expectedSchedulesSchema })

interface Expected {
  expectedPublishAt?: string
  expectedFingerprint?: string | null
}

const NOUNS: Record<ScheduleKind, string> = { publish: 'schedule', unpublish: 'takedown', correct: 'correction' }

/** Refuses unless the schedule is as the actor saw it. The refusal says how the schedule stands now. */
export function requireUnchanged(schedule: ScheduleView, { expectedPublishAt, expectedFingerprint }: Expected): void {
  const noun = schedule.revertsId ? 'undo' : NOUNS[schedule.kind]
  const refuse = (what: string): Refusal =>
    new Refusal('CONFLICT', `${what} since you looked at it. ${describeState(schedule)}`)

  if (expectedFingerprint === null) throw refuse(`This page has been given a ${noun}`)
  if (expectedPublishAt !== undefined && Date.parse(expectedPublishAt) !== Date.parse(schedule.publishAt)) {
    throw refuse(`This ${noun} was moved`)
  }
  if ((expectedFingerprint ?? schedule.fingerprint) !== schedule.fingerprint) throw refuse(`This ${noun} has changed`)
}

function describeState(schedule: ScheduleView): string {
  const { state, suspension, atOnce, publishAt, timeZone, removes, versionNumber, lastAuthorizedBy } = schedule
  const when = atOnce ? 'at once' : `on ${formatWithZone(publishAt, timeZone)}`
  if (state === 'needs_reconfirm') {
    return `It was to ${removes ? 'be unpublished' : 'go out'} ${when}, and now needs re-confirmation. ${suspension?.reason ?? ''}`.trim()
  }
  const what = `${removes ? 'the page to be unpublished' : `version ${versionNumber} to go live`} ${when}`
  if (isSplit(schedule)) return `The request is for ${what}. ${whatWaits(schedule)}`
  return state === 'armed'
    ? `${lastAuthorizedBy.name} has authorized ${what}.`
    : `${lastAuthorizedBy.name} has asked for ${what}, which needs approval.`
}

/** Refuses unless a document's schedule of one kind is as the actor saw it, or absent as they saw. The actor may publish it. */
export async function requireScheduleAsShown(
  db: Queryable,
  ctx: Context,
  { document, kind }: { document: DocumentState; kind: ScheduleKind },
  expected: Expected,
): Promise<void> {
  const sawOne = Boolean(expected.expectedFingerprint ?? expected.expectedPublishAt)
  if (!sawOne && (expected.expectedFingerprint === undefined || !document.pending[kind])) return
  const [schedule] = await readSchedules(db, ctx, [document.id], kind)
  if (!schedule) throw new Refusal('CONFLICT', await whyGone(db, document, kind))
  requireUnchanged(schedule, expected)
}

/**
 * Refuses unless each schedule that a change is about to cancel is as the actor saw it.
 * Someone who may not publish saw no schedule.
 */
export async function requireSchedulesAsShown(
  db: Queryable,
  ctx: Context,
  { document, kinds = SCHEDULE_KINDS }: { document: DocumentState; kinds?: readonly ScheduleKind[] },
  expected: ExpectedSchedules = {},
): Promise<void> {
  if (!may(ctx, 'publish', document.collection)) return
  for (const kind of kinds) {
    await requireScheduleAsShown(db, ctx, { document, kind }, { expectedFingerprint: expected[kind] })
  }
}

/** A schedule that is gone was either cancelled or carried out, and the audit log knows which. */
async function whyGone(db: Queryable, { id }: DocumentState, kind: ScheduleKind): Promise<string> {
  const [last] = await db.$queryRaw<{ action: string; name: string; cause: string; reason: string }[]>(sql`
    SELECT action, actor_name AS name, details->>'cause' AS cause, details->>'reason' AS reason FROM audit_events
    WHERE document_id = ${id}::uuid AND action IN ('schedule.created', 'schedule.cancelled') AND details->>'kind' = ${kind}
    ORDER BY id DESC LIMIT 1`)
  if (!last) return `This document has no ${NOUNS[kind]}.`
  if (last.action === 'schedule.created') {
    const outcome = { publish: 'gone live', unpublish: 'been unpublished', correct: 'been corrected' }[kind]
    return `Too late: the page has ${outcome} since you looked at it.`
  }
  return last.cause === 'requested'
    ? `${last.name} has cancelled this ${NOUNS[kind]} since you looked at it.`
    : `This ${NOUNS[kind]} was cancelled since you looked at it. ${last.reason}`
}
