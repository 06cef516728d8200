import { z } from 'zod'
import { operation } from '@/lib/identity/access/operation'
import { queryOne, sql } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { ofRelease, ofTargets } from '@/lib/publishing/schedules/schedule-sql'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import { armRelease } from './arm-release'
import { undateItems } from './cancel-release'
import { openRelease } from './create-release'
import { findRelease, lockWholeRelease, shownReleaseSchema } from './find-release'
import { readRelease } from './read-releases'
import { checkedItems } from './readiness'
import { recordReleaseEvent } from './record-release-event'
import { NONE_READY } from './release-actions'
import { releaseViewSchema } from './release-view'

const REMAINDER = ' (the rest)'

const splitSchema = z
  .object({
    release: releaseViewSchema,
    remainder: releaseViewSchema.nullable().describe('A new release with no date. Null if all was ready'),
  })
  .meta({ id: 'Split' })

export const splitRelease = operation({
  input: shownReleaseSchema,
  output: splitSchema,
  http: {
    method: 'POST',
    path: '/releases/{releaseId}/split',
    summary: 'Send what is ready, and move the rest to a new release',
    description:
      'What is ready keeps its time, on the authority of the caller. Where a second approver is wanted, it is approved again.',
  },
  desk: 'action',
  run(ctx, input): Promise<z.output<typeof splitSchema>> {
    return ctx.db.transaction(async (tx) => {
      const { id, name, state, collectionIds } = await lockWholeRelease(tx, ctx, input)
      const { pages, left } = await queryOne<{ pages: number; left: string[] }>(
        tx,
        sql`
          SELECT count(*)::int AS pages, coalesce(array_agg(target_id::text) FILTER (WHERE NOT is_ready), '{}') AS left
          FROM ${checkedItems(ofRelease(id))} item`,
      )
      if (left.length === pages) throw new Refusal('INVALID_TRANSITION', NONE_READY)

      const shortName = Array.from(name)
        .slice(0, (LIMITS.nameLength - REMAINDER.length) / 2)
        .join('')
      const restName = (name.length + REMAINDER.length > LIMITS.nameLength ? shortName : name) + REMAINDER
      const remainder = left.length > 0 ? await openRelease(tx, ctx, { name: restName }, collectionIds) : null
      if (remainder) {
        await undateItems(tx, ctx, ofTargets(left), remainder.id)
        await tx.release.update({ where: { id }, data: { revision: { increment: 1 } } })
        await recordReleaseEvent(tx, ctx, 'release.updated', id, { remainderId: remainder.id, moved: left.length })
      }
      if (state === 'needs_reconfirm' || (state !== 'planning' && remainder)) {
        requireSchedulingOn(ctx)
        await armRelease(tx, ctx, await findRelease(tx, ctx, id), { changedBase: 'suspends' })
      }
      return {
        release: await readRelease(tx, ctx, id),
        remainder: remainder && (await readRelease(tx, ctx, remainder.id)),
      }
    })
  },
})
