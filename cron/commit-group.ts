import pRetry from 'p-retry'
import type { Database } from '@/lib/platform/db/database'
import { isLockFailure, isOutage } from '@/lib/platform/db/errors'
import { inlined } from '@/lib/platform/db/inlined'
import { jsonb, sql, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { SYSTEM } from '@/lib/platform/system-actor'
import type { Attempt } from '@/lib/publishing/deployments/attempts'
import { forgetTargets, markAllLive } from '@/lib/publishing/deployments/transitions'
import type { Job } from './job'
import { LARGEST_SHARING_COHORT } from './lead'
import { asLeaseLost, LeaseLost, OUTLAST_WORKER, releaseLeasesAt } from './lease'

/** How long a cohort that shares its transaction waits for a lock, before it leaves to wait by itself. */
const SHARED_LOCK_MS = 25

/** How long a shared commit waits for a lease, which a renewal or a pause locks for a moment. */
const SHARED_FENCE_MS = 1_000

interface Written {
  pages: number
  /** The deployments that go live: the cohort's own, and one for each further release in it. */
  deploymentIds: string[]
  /** Whether anything was written that must not be seen before the instant. */
  mustWait: boolean
  writeMs: number
}

export interface Committed extends Written {
  /** Absent if no page changed, or the database went away straight after the commit. */
  lateMs?: number
}

export interface CohortWrite {
  job: Job
  attempt: Attempt
  /** When the cohort may commit, on `performance.now()`'s clock. */
  readyAt: number
  /** What its lateness is counted from. */
  expectedAt: Date
  size: number
  /** Writes the cohort, whose rows carry `at`. It may run more than once. */
  write: (tx: Queryable, at: Date) => Promise<Written>
}

/** A cohort that was undone through no fault of its own is to be written `again` with the others, or `alone`. */
export type Outcome = Committed | 'again' | 'alone'

export interface Member extends CohortWrite {
  resolve: (outcome: Outcome) => void
  reject: (error: unknown) => void
}

type Group = Map<Member, Written>

/**
 * Writes cohorts of one instant in one transaction, each under a savepoint, and leaves it to the database to commit them
 * on the instant. It tells each member of its outcome, and never throws.
 */
export async function commitGroup(db: Database, members: Iterator<{ member: Member; isLast: boolean }>): Promise<void> {
  let next = members.next()
  if (next.done) return
  const isShared = !next.value.isLast
  const group: Group = new Map()
  const key = sql`hashtextextended(${crypto.randomUUID()}, 0)`
  let stage = 'writing' as 'writing' | 'sent' | 'committed'

  try {
    await db.sweep.$transaction(async (tx) => {
      for (let isFirst = true; !next.done; next = members.next(), isFirst = false) {
        await tx.$executeRawUnsafe(`${isFirst ? '' : 'RELEASE cohort; '}SAVEPOINT cohort`)
        await writeMember(tx, next.value.member, isShared, group)
      }
      if (group.size === 0) return
      stage = 'sent'
      await tx.$executeRawUnsafe(inlined(commitOnInstant(group, key)))
      stage = 'committed'
    })
  } catch (error) {
    // The database goes on to commit without this process, so a lost connection says nothing about the outcome.
    if (stage === 'sent' && isOutage(error) && (await hasCommitted(db, group, key))) stage = 'committed'
    if (stage !== 'committed') {
      return settleUndone([...group.keys(), ...(next.done ? [] : [next.value.member])], asLeaseLost(error))
    }
  }

  for (const { job } of group.keys()) job.lease.noteReleased()
  const lateness = await readLateness(db.sweep, group).catch(() => undefined)
  for (const [member, written] of group) {
    member.resolve({ ...written, lateMs: lateness?.get(written.deploymentIds.at(-1) ?? '') })
    // A list that stays behind costs only its space.
    if (isLarge(member)) await forgetTargets(db.sweep, member.attempt.deploymentId).catch(() => {})
  }
}

/** Freeing a large cohort's list of pages would delay its commit, so that is done afterwards. It is alone in its group. */
function isLarge({ size }: Member): boolean {
  return size > LARGEST_SHARING_COHORT
}

/** Adds a cohort to the group, or else undoes what it wrote. It throws only if the whole transaction is lost. */
async function writeMember(tx: Queryable, member: Member, isShared: boolean, group: Group): Promise<void> {
  const { instant } = member.attempt
  try {
    const now = await member.job.lease.enter(tx, isShared ? SHARED_LOCK_MS : undefined)
    group.set(member, await member.write(tx, now > instant ? now : instant))
  } catch (error) {
    if (isOutage(error)) throw error
    await tx.$executeRaw`ROLLBACK TO cohort`
    if (isShared && isLockFailure(error)) member.resolve('alone')
    else member.reject(error)
  }
}

/**
 * All that is left once a group is written, which is sent as one message so that it needs nothing more of this process.
 * The wait is inside the statement that follows it, which is therefore planned beforehand. Nothing here may give many rows:
 * the database would send them, and give up if the process has gone. Prisma's own COMMIT ends the empty chained transaction.
 */
function commitOnInstant(group: Group, key: Sql): Sql {
  const members = [...group]
  const instant = members.find(([, { mustWait }]) => mustWait)?.[0].attempt.instant ?? null
  const leases = members.map(([{ job }]) => job.lease)
  const deployments = members.flatMap(([{ expectedAt }, { deploymentIds }]) =>
    deploymentIds.map((id) => ({ id, expectedAt })),
  )
  const lockLimit = group.size > 1 ? SHARED_FENCE_MS : leases[0]?.lockMs
  return sql`
    SELECT ${OUTLAST_WORKER}, set_config('lock_timeout', ${lockLimit}, TRUE), pg_advisory_xact_lock(${key});
    ${markAllLive(SYSTEM, deployments, releaseLeasesAt(instant, leases), { keepsTargets: members.some(([member]) => isLarge(member)) })};
    COMMIT AND CHAIN`
}

/** Waits for the end of a transaction whose connection was lost, and gives whether it is known to have committed. */
async function hasCommitted({ sweep }: Database, group: Group, key: Sql): Promise<boolean> {
  const ask = async (tx: Queryable): Promise<boolean> => {
    await tx.$executeRaw`SELECT ${OUTLAST_WORKER}`
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${key})`
    return (await readLateness(tx, group)).size > 0
  }
  // Whatever cut that connection may have cut the idle ones too.
  return pRetry(() => sweep.$transaction(ask), { retries: 5, minTimeout: 50 }).catch(() => false)
}

/** By id, for those of a group's deployments that its own attempts have made live. */
async function readLateness(db: Queryable, group: Group): Promise<Map<string, number>> {
  const made = [...group].flatMap(([{ attempt }, { deploymentIds }]) =>
    deploymentIds.map((id) => ({ id, attempts: attempt.number })),
  )
  const rows = await db.$queryRaw<{ id: string; lateMs: number }[]>`
    SELECT made.id, late_ms AS "lateMs" FROM jsonb_to_recordset(${jsonb(made)}) AS made(id uuid, attempts int),
      LATERAL (SELECT * FROM deployments WHERE id = made.id LIMIT 1) d
    WHERE d.status = 'live' AND d.attempts = made.attempts`
  return new Map(rows.map(({ id, lateMs }) => [id, lateMs]))
}

/** A lost lease shows itself when its cohort is written again. Any other fault is pinned on its cohort by writing each alone. */
function settleUndone(members: Member[], error: unknown): void {
  for (const member of members) {
    if (members.length === 1) member.reject(error)
    else member.resolve(error instanceof LeaseLost ? 'again' : 'alone')
  }
}
