import { fragment, iso, jsonb, sql, type Queryable } from '@/lib/platform/db/sql'
import { queueHeldWarnings } from '@/lib/publishing/schedules/queue-notices'
import { ofDocuments, ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { pageNoticeOf, readCheckedSchedules, type CheckedSchedule } from './checked-schedule'
import type { NoticeKind, SubjectKind } from './kinds'
import type { PageNotice } from './page-notice'
import { pauseWarningsFor, warningsFor } from './warnings'

/**
 * Once an armed schedule is past its instant, its check only records that it was reported. The check recurs this often
 * until the schedule is gone.
 */
const OVERDUE_CHECK_MS = 3_600_000

/** A row of the table `watches`, which says when the sweep next checks whether a schedule or a release calls for a notice. */
interface ScheduleCheck {
  subjectId: string
  kind: SubjectKind
  checkAt: Date
  isNew: boolean
  overdueFor: string | null
  schedule: CheckedSchedule | null
}

interface Decision {
  kinds: NoticeKind[]
  nextCheckAt: number | null
  overdueFor?: string
}

/** Runs the checks that are due: gives the notices that they call for, and sets when each recurs. */
export async function runDueChecks(
  tx: Queryable,
  now: Date,
  limit: number,
): Promise<{ notices: PageNotice[]; taken: number }> {
  const decided = (await takeDueChecks(tx, now, limit)).map((check) => ({ check, ...decide(check, now.getTime()) }))
  if (decided.length === 0) return { notices: [], taken: 0 }

  const kept = decided.flatMap(({ check: { subjectId, kind }, nextCheckAt, overdueFor }) =>
    nextCheckAt === null ? [] : { subjectId, kind, checkAt: new Date(nextCheckAt), overdueFor },
  )
  await tx.$executeRaw`
    INSERT INTO watches (subject_id, kind, look_at, is_new, overdue_for)
    SELECT "subjectId", kind, "checkAt", FALSE, "overdueFor" FROM jsonb_to_recordset(${jsonb(kept)})
      AS kept("subjectId" uuid, kind subject_kind, "checkAt" timestamp, "overdueFor" timestamp)`
  await warnFollowers(
    tx,
    decided.flatMap(({ check: { isNew, schedule } }) =>
      isNew && schedule && schedule.state !== 'armed' ? schedule : [],
    ),
  )
  const notices = decided.flatMap(({ check: { schedule }, kinds }) =>
    schedule ? kinds.map((kind) => pageNoticeOf(schedule, kind)) : [],
  )
  return { notices, taken: decided.length }
}

/** Warns the people of whatever follows these changes, which have just been held. */
async function warnFollowers(tx: Queryable, held: CheckedSchedule[]): Promise<void> {
  const documentIds = held.flatMap(({ kind, subjectId }) => (kind === 'release' ? [] : subjectId))
  if (documentIds.length > 0) await queueHeldWarnings(tx, ofDocuments(documentIds))
  for (const { subjectId, dueAt } of held.filter(({ kind }) => kind === 'release')) {
    // Only what is due no sooner can follow a release, so the planner can start from whichever side is the smaller.
    const follows = fragment(
      (s) => sql`${s}.workspace_id = (SELECT workspace_id FROM releases WHERE id = ${subjectId}::uuid)
        AND ${s}.due_at >= ${new Date(dueAt)}::timestamp AND ${s}.release_id IS DISTINCT FROM ${subjectId}::uuid
        AND ${s}.document_id IN (SELECT document_id FROM schedules item WHERE ${ofRelease(subjectId)('item')})`,
    )
    await queueHeldWarnings(tx, follows)
  }
}

function decide({ schedule, isNew, checkAt, overdueFor }: ScheduleCheck, now: number): Decision {
  if (!schedule) return { kinds: [], nextCheckAt: null }
  const { state, dueAt, overdue, pause } = schedule
  if (state !== 'armed') return warningsFor({ state, dueAt: Date.parse(dueAt), isNew, checkAt: checkAt.getTime() }, now)
  if (pause) {
    const paused = { dueAt: Date.parse(dueAt), since: Date.parse(pause.since), checkAt: checkAt.getTime() }
    const { kinds, nextCheckAt } = pauseWarningsFor({ ...paused, isNew: overdueFor !== dueAt }, now)
    return { kinds, nextCheckAt: nextCheckAt ?? now + OVERDUE_CHECK_MS, overdueFor: dueAt }
  }
  if (overdueFor !== dueAt && !overdue) return { kinds: [], nextCheckAt: null }
  return { kinds: overdueFor === dueAt ? [] : ['overdue'], nextCheckAt: now + OVERDUE_CHECK_MS, overdueFor: dueAt }
}

/**
 * Deletes and gives the due checks that no edit has locked. Their schedules are read by a second statement, whose
 * snapshot includes every change that the checks were queued for.
 */
async function takeDueChecks(tx: Queryable, now: Date, limit: number): Promise<ScheduleCheck[]> {
  const checks = await tx.$queryRaw<Omit<ScheduleCheck, 'schedule'>[]>`
    DELETE FROM watches WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM watches WHERE look_at <= ${now}::timestamp ORDER BY look_at LIMIT ${limit} FOR UPDATE SKIP LOCKED))
    RETURNING subject_id AS "subjectId", kind::text, look_at AS "checkAt", is_new AS "isNew",
      ${iso(sql`overdue_for`)} AS "overdueFor"`
  if (checks.length === 0) return []

  const schedules = await readCheckedSchedules(
    tx,
    checks.map(({ subjectId }) => subjectId),
  )
  const keyOf = ({ subjectId, kind }: Pick<ScheduleCheck, 'subjectId' | 'kind'>): string => `${subjectId} ${kind}`
  const byKey = new Map(schedules.map((schedule) => [keyOf(schedule), schedule]))
  return checks.map((check) => ({ ...check, schedule: byKey.get(keyOf(check)) ?? null }))
}
