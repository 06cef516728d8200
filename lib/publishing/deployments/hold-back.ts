import { v7 as uuid } from 'uuid'
import type { Context } from '@/lib/identity/access/context'
import { recordEvent } from '@/lib/identity/audit/record'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import type { Attempt } from './attempts'
import { badgeOfGroup, isStillArmed } from './deployment-sql'
import { countPages } from './publish-versions'
import { setPageCounts, type Badge } from './record-deployment'

const QUICK_DELAYS_MS = [250, 1_000]
const LONGEST_DELAY_MINUTES = 15

/** Three attempts in quick succession, then one after 1, 2, 4, 8 and every 15 minutes. */
export function retryDelayMs(attempts: number): number {
  const minutes = Math.min(2 ** (attempts - QUICK_DELAYS_MS.length - 1), LONGEST_DELAY_MINUTES)
  return QUICK_DELAYS_MS[attempts - 1] ?? minutes * 60_000
}

export function isFinal(attempts: number): boolean {
  return attempts > QUICK_DELAYS_MS.length
}

export interface Setback {
  /** Why each target did not go out, by its id. */
  reasons: Map<string, string>
  /** Whether the rest of the cohort goes on without them, and so keeps the deployment. */
  apart: boolean
}

interface Held {
  deploymentId: string
  /** How many pages have now failed for good, until their next attempt or a retry. */
  failed: number
}

/** Leaves pages armed, with the reason and the time of their next attempt, under a deployment that says the same. */
export async function holdBack(tx: Queryable, ctx: Context, attempt: Attempt, setback: Setback): Promise<Held> {
  const { number: attempts } = attempt
  const id = setback.apart ? uuid() : attempt.deploymentId
  const held = await stampSchedules(tx, { ...attempt, deploymentId: id }, setback.reasons)
  const plannedAt = held.map(({ dueAt }) => dueAt).sort((a, b) => a.getTime() - b.getTime())[0]
  if (!plannedAt) return { deploymentId: attempt.deploymentId, failed: 0 }

  const [reason = '', another] = new Set(setback.reasons.values())
  const error = another === undefined ? reason : 'Its pages were held back for different reasons.'
  const failed = isFinal(attempts)
  const outcome = { status: failed ? 'failed' : 'queued', error } as const
  const before = await tx.deployment.findUnique({ where: { id }, select: { status: true } })
  const { revertsId } = await tx.deployment.findUniqueOrThrow({ where: { id: attempt.deploymentId } })
  await tx.deployment.upsert({
    where: { id },
    update: outcome,
    create: {
      id,
      workspaceId: ctx.workspace.id,
      badge: held.some(({ badge }) => badge === 'Pages') ? 'Pages' : 'Removal',
      initiator: ctx.actor,
      plannedAt,
      attempts,
      revertsId,
      ...outcome,
    },
  })
  const counts = Object.fromEntries(held.map(({ collectionId, pages }) => [collectionId, pages]))
  await setPageCounts(tx, id, counts)

  if (failed && before?.status !== 'failed') await recordFailure(tx, ctx, id)
  return { deploymentId: id, failed: failed ? countPages(counts) : 0 }
}

export async function recordFailure(tx: Queryable, ctx: Context, id: string): Promise<void> {
  const { counts, plannedAt, attempts, error } = await tx.deployment.findUniqueOrThrow({
    where: { id },
    include: { counts: true },
  })
  const collectionIds = counts.map(({ collectionId }) => collectionId)
  const details = { deploymentId: id, plannedAt, attempts, error }
  await recordEvent(tx, ctx, { action: 'deployment.failed', collectionIds, details })
}

function stampSchedules(
  tx: Queryable,
  { deploymentId, number, instant }: Attempt,
  reasons: Setback['reasons'],
): Promise<{ collectionId: string; pages: number; dueAt: Date; badge: Badge }[]> {
  return tx.$queryRaw`
    WITH held AS (
      UPDATE schedules s SET attempts = ${number}, deployment_id = ${deploymentId}::uuid,
        last_error = failed.value,
        ready_at = (SELECT greatest(${instant}::timestamp, utc_now())) + ${retryDelayMs(number)} * interval '1 ms'
      FROM jsonb_each_text(${jsonb(Object.fromEntries(reasons))}) failed
      WHERE s.target_id = failed.key::uuid AND ${isStillArmed('s', instant)}
      RETURNING collection_id, version_id, due_at
    )
    SELECT collection_id AS "collectionId", count(*)::int AS pages, min(due_at) AS "dueAt", ${badgeOfGroup('held')} AS badge
    FROM held GROUP BY 1`
}
