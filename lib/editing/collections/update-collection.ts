import { z } from 'zod'
import { whyUnpublishable } from '@/lib/content/documents/status'
import { collectionSchema, type Collection, type Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { may } from '@/lib/identity/access/permissions'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import { recordEvent } from '@/lib/identity/audit/record'
import { fragment, queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { nameSchema } from '@/lib/platform/schemas'
import { reviewedStatus } from '@/lib/publishing/releases/readiness'
import { cancelSchedulesWhere } from '@/lib/publishing/schedules/cancel-schedules'
import { askForApproval, suspendSchedules } from '@/lib/publishing/schedules/suspend-schedules'
import { collectionPathSchema, lockCollection, managedCollection } from './managed-collection'

const updateCollectionSchema = collectionPathSchema.extend({
  name: nameSchema.optional(),
  publishFrom: z.enum(REVIEW_STATUSES).nullish(),
  requireSecondApprover: z.boolean().optional(),
})

export const updateCollection = operation({
  input: updateCollectionSchema,
  output: collectionSchema,
  http: {
    method: 'PATCH',
    path: '/collections/{collection}',
    summary: 'Rename a collection or change what it may publish',
    description: 'Schedules that no longer qualify are suspended.',
  },
  desk: 'action',
  changesWorkspace: true,
  async run(ctx, { collection: path, ...changes }): Promise<Collection> {
    return ctx.db.transaction(async (tx) => {
      const before = await lockCollection(tx, ctx, path)
      const after = await tx.collection.update({ where: { id: before.id }, data: changes, omit: { workspaceId: true } })
      await stopSchedules(tx, ctx, before, after)

      const previous = {
        ...(before.name !== after.name && { previousName: before.name }),
        ...(before.publishFrom !== after.publishFrom && { previousPublishFrom: before.publishFrom }),
        ...(before.requireSecondApprover !== after.requireSecondApprover && {
          previousRequireSecondApprover: before.requireSecondApprover,
        }),
      }
      if (Object.keys(previous).length > 0) {
        await recordEvent(tx, ctx, { action: 'collection.updated', details: { ...after, ...previous } })
      }
      return after
    })
  },
})

async function stopSchedules(tx: Queryable, ctx: Context, before: Collection, after: Collection): Promise<void> {
  const corrections = fragment(
    (s) => sql`${s}.collection_id = ${after.id}::uuid AND ${s}.kind = 'correct'
      AND ${s}.version_id IS NOT NULL AND ${after.publishFrom === null}`,
  )
  // A release waits whole, so its pages in other collections wait too.
  const requests = fragment(
    (s) => sql`(${unapproved(s, before, after)} OR ${s}.state = 'armed' AND ${s}.release_id = ANY(ARRAY(
      SELECT DISTINCT release_id FROM schedules item WHERE ${unapproved('item', before, after)})))`,
  )

  // One statement locks all the documents, so that the locks are taken in the order in which a cohort takes them.
  await tx.$executeRaw`
    SELECT FROM documents WHERE id IN (
      SELECT document_id FROM schedules s
      WHERE workspace_id = ${ctx.workspace.id}::uuid AND (${disqualified('s', after)} OR ${corrections('s')} OR ${requests('s')}))
    ORDER BY id FOR NO KEY UPDATE`
  const falling = fragment((s) => disqualified(s, after))
  await suspendSchedules(tx, ctx, falling, 'rules_tightened')
  await cancelSchedulesWhere(tx, ctx, corrections, 'rules_tightened')
  await askForApproval(tx, ctx, requests)
}

/** Counts the schedules that `updateCollection` would stop. The counts are null for an actor who may not see them. */
export const previewCollectionUpdate = operation({
  input: updateCollectionSchema,
  output: z.object({
    suspends: z.int().nullable().describe('Null if the caller may not see its schedules'),
    needsApproval: z.int().nullable().describe('How many more would wait for a second person'),
  }),
  http: {
    method: 'POST',
    path: '/collections/{collection}/preview',
    summary: 'Count the schedules that a change of rule would suspend',
    description: 'It takes what updateCollection takes, and changes nothing.',
  },
  desk: 'query',
  async run(ctx, input): Promise<Record<'suspends' | 'needsApproval', number | null>> {
    const before = managedCollection(ctx, input.collection)
    if (!may(ctx, 'publish', before)) return { suspends: null, needsApproval: null }
    const { publishFrom = before.publishFrom, requireSecondApprover = before.requireSecondApprover } = input
    const after = { ...before, publishFrom, requireSecondApprover }
    return queryOne(
      ctx.db.client,
      sql`
        SELECT (SELECT count(*)::int FROM schedules s WHERE ${disqualified('s', after)}) AS suspends,
          (SELECT count(*)::int FROM schedules s WHERE ${unapproved('s', before, after)} AND NOT (${disqualified('s', after)})) AS "needsApproval"`,
    )
  },
})

/** Whether a publication's version falls short of the collection's rules. */
const disqualified = fragment((s, collection: Collection) => {
  const refused = REVIEW_STATUSES.filter((status) => whyUnpublishable(status, collection))
  return sql`${s}.collection_id = ${collection.id}::uuid AND ${s}.group_type <> 'correction' AND ${s}.state <> 'needs_reconfirm'
    AND EXISTS (SELECT FROM versions v WHERE id = ${s}.version_id AND (${reviewedStatus('v')})::text = ANY(${refused}))`
})

/** Whether a schedule was armed before the collection came to want a second approver. */
const unapproved = fragment((s, before: Collection, after: Collection) => {
  const isNewRule = after.requireSecondApprover && !before.requireSecondApprover
  return sql`${s}.collection_id = ${after.id}::uuid AND ${s}.state = 'armed' AND ${isNewRule}`
})
