import { z } from 'zod'
import { lockDocument } from '@/lib/content/documents/document-state'
import { ACTIONS } from '@/lib/content/documents/pending'
import { hasChangedBase } from '@/lib/content/documents/timeline-sql'
import { readVersion } from '@/lib/content/documents/versions'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, queryOne, sql, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { staleBase } from '@/lib/publishing/schedules/review-timelines'
import { titleConcerned } from '@/lib/publishing/schedules/schedule-sql'
import { lockOwnRelease, maybeShownReleaseSchema, type ReleaseFacts } from './find-release'
import { itemViewSchema, readItems, requireItem, type ItemView } from './item-view'
import { claimFreedPaths, ofItem, writeItems } from './write-items'

export const itemIdSchema = maybeShownReleaseSchema.extend({ documentId: idSchema })

const putReleaseItemSchema = itemIdSchema.extend({
  action: z.enum(ACTIONS),
  versionId: idSchema.optional().describe('With publish: the version to pin. Any version of the document will do'),
  previousVersionId: idSchema
    .nullish()
    .describe(
      'The version that the actor saw as the one before this. Naming it accepts a changed base without a merge, which is recorded',
    ),
})

type Input = z.output<typeof putReleaseItemSchema>

export const putReleaseItem = operation({
  input: putReleaseItemSchema,
  output: itemViewSchema,
  http: {
    method: 'PUT',
    path: '/releases/{releaseId}/items/{documentId}',
    summary: 'Put a version of a page, or its takedown, in a release',
    description: 'It replaces what the release had for the page. A release that has a date then needs re-confirmation.',
  },
  desk: 'action',
  run(ctx, input): Promise<ItemView> {
    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      const release = await lockOwnRelease(tx, ctx, input)
      requireMay(ctx, 'publish', document.collection)
      const versionId = await versionNamed(tx, input)
      const where = ofItem(release.id, document.id)

      const [before] = await readItems(tx, ctx, where)
      if (!before || before.versionId !== versionId)
        await writeItems(tx, ctx, release, [{ id: document.id, versionId }])
      // Naming the pinned version again, after an edit of the draft, keeps it.
      else if (before.offeredVersionId !== versionId) await keepPinnedVersion(tx, release, where)
      if (input.previousVersionId !== undefined) await acceptBase(tx, ctx, release, where, input.previousVersionId)
      await claimFreedPaths(tx, where)
      return requireItem(tx, ctx, where)
    })
  },
})

async function versionNamed(tx: Queryable, { action, versionId, documentId }: Input): Promise<string | null> {
  if (action === 'publish' && versionId) return (await readVersion(tx, documentId, versionId)).id
  if (action === 'unpublish' && !versionId) return null
  const remedy = versionId
    ? 'A takedown unpublishes whichever version is live, so leave this out.'
    : 'Name the version to publish.'
  throw new Refusal('VALIDATION', `versionId: ${remedy}`)
}

async function keepPinnedVersion(tx: Queryable, release: ReleaseFacts, where: Fragment): Promise<void> {
  await tx.$executeRaw`UPDATE schedules s SET pins_draft = FALSE WHERE ${where('s')}`
  await tx.release.update({ where: { id: release.id }, data: { revision: { increment: 1 } } })
}

async function acceptBase(
  tx: Queryable,
  ctx: Context,
  { id, name }: ReleaseFacts,
  where: Fragment,
  previousId: string | null,
): Promise<void> {
  const item = await queryOne<{ previousId: string | null; hasChanged: boolean }>(
    tx,
    sql`SELECT previous_id AS "previousId", ${hasChangedBase('s')} AS "hasChanged" FROM schedules s WHERE ${where('s')}`,
  )
  if (item.previousId !== previousId) throw staleBase()
  if (!item.hasChanged) return
  const audited = sql`
    SELECT ARRAY[collection_id], document_id, ${titleConcerned('accepted')},
      ${jsonb({ releaseId: id, name, action: 'publish', withoutMerge: true })} || jsonb_build_object('versionId', version_id)
    FROM accepted`
  await tx.$executeRaw`
    WITH accepted AS (UPDATE schedules s SET base_id = previous_id WHERE ${where('s')} RETURNING *),
    revised AS (UPDATE releases SET revision = revision + 1 WHERE id = ${id}::uuid)
    ${recordEvents(ctx, 'release.item_added', audited)}`
}
