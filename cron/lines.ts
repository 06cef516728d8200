import type { Database } from '@/lib/platform/db/database'
import { commitGroup, type CohortWrite, type Committed, type Member, type Outcome } from './commit-group'
import { freeLanesAhead, lanesOf } from './lanes'
import { writeLeadMs } from './lead'
import { sleepUntil } from './wait'

/** The lanes that one instant writes ahead in at once, which leaves one for another instant. */
const LANES_PER_LINE = 2

/** A group that is due takes more cohorts for this long. It saves them a commit each, and delays the first by as much. */
const DUE_GROUP_MS = 50

/** The cohorts of one instant that wait to be written. Each lane that the line gets writes a group of them. */
class Line {
  readonly waiting = new Set<Member>()
  pages = 0
  /** The lanes that are taking cohorts from this line ahead of the instant. */
  writers = 0

  constructor(private readonly onEmpty?: () => void) {}

  add(member: Member): void {
    this.waiting.add(member)
    this.pages += member.size
  }

  remove(member: Member): boolean {
    if (!this.waiting.delete(member)) return false
    this.pages -= member.size
    if (this.waiting.size === 0) this.onEmpty?.()
    return true
  }

  /** Gives the waiting cohorts one by one. After the first, it stops at `until` on `performance.now()`'s clock. */
  *take(until: number): Generator<{ member: Member; isLast: boolean }> {
    for (const member of this.waiting) {
      this.remove(member)
      const isLast = this.waiting.size === 0
      yield { member, isLast }
      if (isLast || performance.now() >= until) return
    }
  }
}

/** By instant. */
const sharedLines = new WeakMap<Database, Map<number, Line>>()

function sharedLine(db: Database, instant: number): Line {
  const lines = sharedLines.get(db) ?? new Map<number, Line>()
  const line = lines.get(instant) ?? new Line(() => lines.delete(instant))
  sharedLines.set(db, lines.set(instant, line))
  return line
}

/** Commits a cohort on its instant: in a group with others of that instant if it `shares`, and else in a group of one. */
export async function commitInLine(cohort: CohortWrite, shares: boolean): Promise<Committed> {
  const line = shares ? sharedLine(cohort.job.ctx.db, cohort.attempt.instant.getTime()) : new Line()
  const outcome = await new Promise<Outcome>((resolve, reject) => {
    const member = { ...cohort, resolve, reject }
    line.add(member)
    findLane(line, member).catch((error: unknown) => line.remove(member) && member.reject(error))
  })
  return typeof outcome === 'string' ? commitInLine(cohort, outcome === 'again') : outcome
}

/** Gets lanes for a line until one has taken the member: ahead of the instant if any is free, and else at the instant. */
async function findLane(line: Line, member: Member): Promise<void> {
  const { job, readyAt } = member
  const { db } = job.ctx
  const { ahead, due } = lanesOf(db)
  const isWaiting = (): boolean => line.waiting.has(member)

  await sleepUntil(
    readyAt,
    () => (isWaiting() ? writeLeadMs(job.ctx, line.pages, line.waiting.size) : Infinity),
    job.signal,
  )
  if (ahead && isWaiting() && readyAt > performance.now()) {
    const lanes = Math.min(freeLanesAhead(db), LANES_PER_LINE - line.writers, line.waiting.size)
    for (let lane = 0; lane < lanes; lane++) {
      line.writers += 1
      void ahead(() => commitGroup(db, line.take(readyAt))).finally(() => (line.writers -= 1))
    }
  }
  await sleepUntil(readyAt, () => (isWaiting() ? 0 : Infinity), job.signal)
  while (isWaiting()) await due(() => commitGroup(db, line.take(performance.now() + DUE_GROUP_MS)))
}
