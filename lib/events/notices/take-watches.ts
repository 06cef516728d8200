import type { ScheduleKind } from '@/lib/content/documents/pending'
import { iso, jsonb, sql, type Queryable } from '@/lib/platform/db/sql'
import type { NoticeKind } from './kinds'
import type { News } from './news'
import { pauseWarningsFor, warningsFor } from './warnings'
import { newsOf, readWatched, type WatchedSchedule } from './watched-schedule'

/** The watch of an armed schedule that is past its instant only remembers that it was reported, and is dropped at the first look after it has gone. */
const OVERDUE_LOOK_MS = 3_600_000

interface Watched {
  documentId: string
  kind: ScheduleKind
  lookAt: Date
  isNew: boolean
  overdueFor: string | null
  schedule: WatchedSchedule | null
}

interface Verdict {
  kinds: NoticeKind[]
  nextLookAt: number | null
  overdueFor?: string
}

/** Gives the news of the watches that are due, and sets each one's next look. */
export async function takeWatches(tx: Queryable, now: Date, limit: number): Promise<{ news: News[]; taken: number }> {
  const judged = (await lockDue(tx, now, limit)).map((watch) => ({ watch, ...judge(watch, now.getTime()) }))
  if (judged.length === 0) return { news: [], taken: 0 }

  const kept = judged.flatMap(({ watch: { documentId, kind }, nextLookAt, overdueFor }) =>
    nextLookAt === null ? [] : { documentId, kind, lookAt: new Date(nextLookAt), overdueFor },
  )
  await tx.$executeRaw`
    INSERT INTO watches (document_id, kind, look_at, is_new, overdue_for)
    SELECT "documentId", kind, "lookAt", FALSE, "overdueFor" FROM jsonb_to_recordset(${jsonb(kept)})
      AS kept("documentId" uuid, kind schedule_kind, "lookAt" timestamp, "overdueFor" timestamp)`
  const news = judged.flatMap(({ watch: { schedule }, kinds }) =>
    schedule ? kinds.map((kind) => newsOf(schedule, kind)) : [],
  )
  return { news, taken: judged.length }
}

function judge({ schedule, isNew, lookAt, overdueFor }: Watched, now: number): Verdict {
  if (!schedule) return { kinds: [], nextLookAt: null }
  const { state, dueAt, overdue, pause } = schedule
  if (state !== 'armed') return warningsFor({ state, dueAt: Date.parse(dueAt), isNew, lookAt: lookAt.getTime() }, now)
  if (pause) {
    const held = { dueAt: Date.parse(dueAt), since: Date.parse(pause.holdsSince), lookAt: lookAt.getTime() }
    const { kinds, nextLookAt } = pauseWarningsFor({ ...held, isNew: overdueFor !== dueAt }, now)
    return { kinds, nextLookAt: nextLookAt ?? now + OVERDUE_LOOK_MS, overdueFor: dueAt }
  }
  if (overdueFor !== dueAt && !overdue) return { kinds: [], nextLookAt: null }
  return { kinds: overdueFor === dueAt ? [] : ['overdue'], nextLookAt: now + OVERDUE_LOOK_MS, overdueFor: dueAt }
}

/**
 * Removes the due watches that no edit is holding. Their schedules are read by a second statement, whose snapshot has
 * every change that the watches were written for.
 */
async function lockDue(tx: Queryable, now: Date, limit: number): Promise<Watched[]> {
  const watches = await tx.$queryRaw<Omit<Watched, 'schedule'>[]>`
    DELETE FROM watches WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM watches WHERE look_at <= ${now}::timestamp ORDER BY look_at LIMIT ${limit} FOR UPDATE SKIP LOCKED))
    RETURNING document_id AS "documentId", kind::text, look_at AS "lookAt", is_new AS "isNew",
      ${iso(sql`overdue_for`)} AS "overdueFor"`
  if (watches.length === 0) return []

  const schedules = await readWatched(
    tx,
    watches.map(({ documentId }) => documentId),
  )
  const keyOf = ({ documentId, kind }: Pick<Watched, 'documentId' | 'kind'>): string => `${documentId} ${kind}`
  const byKey = new Map(schedules.map((schedule) => [keyOf(schedule), schedule]))
  return watches.map((watch) => ({ ...watch, schedule: byKey.get(keyOf(watch)) ?? null }))
}
