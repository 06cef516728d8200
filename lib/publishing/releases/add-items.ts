import { z } from 'zod'
import { lockDocuments, type DocumentState } from '@/lib/content/documents/document-state'
import { ACTIONS } from '@/lib/content/documents/pending'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { collectionIdsWhereMay, forbidIf } from '@/lib/identity/access/permissions'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { LIMITS } from '@/lib/platform/limits'
import { selectedIds, selectionSchema } from '@/lib/publishing/schedules/bulk-selection'
import { whyNoTakedown } from '@/lib/publishing/schedules/obstacles'
import { currentVersion, takedownOf } from '@/lib/publishing/schedules/targets'
import { findRelease, lockOwnRelease, maybeShownReleaseSchema, whyNotOwnRelease } from './find-release'
import { writeItems, type ItemTarget } from './write-items'

export const addedItemsSchema = z
  .object({
    added: z.int(),
    skipped: z.int(),
    reasons: z
      .array(z.object({ documentId: z.string(), title: z.string().nullable(), reason: z.string() }))
      .describe(`Why the first ${LIMITS.listItems} of those were skipped`),
  })
  .meta({ id: 'AddedItems' })

export type AddedItems = z.output<typeof addedItemsSchema>

const addReleaseItemsSchema = maybeShownReleaseSchema.extend({
  ...selectionSchema.shape,
  action: z.enum(ACTIONS).optional().describe('publish, unless given, which pins the draft of each'),
})

/** A page that is not ready is added all the same, and the release's readiness says what it lacks. */
export const addReleaseItems = operation({
  input: addReleaseItemsSchema,
  output: addedItemsSchema,
  http: {
    method: 'POST',
    path: '/releases/{releaseId}/items',
    summary: 'Add many pages, or their takedowns, to a release',
    description: 'A page that is in the release already is skipped, and keeps the version that it has there.',
  },
  desk: 'action',
  async run(ctx, input): Promise<AddedItems> {
    forbidIf(whyNotOwnRelease(ctx, await findRelease(ctx.db.client, ctx, input.releaseId)))
    const ids = await selectedIds(ctx, input)
    const whySkipped = skipRule(ctx, input)

    return ctx.db.transaction(async (tx) => {
      const targets: ItemTarget[] = []
      const reasons: AddedItems['reasons'] = []
      for (const batch of batches(ids.toSorted(), PAGES_PER_STATEMENT)) {
        const found = new Map((await lockDocuments(tx, ctx, batch)).map((each) => [each.id, each]))
        for (const documentId of batch) {
          const document = found.get(documentId)
          const reason = document ? whySkipped(document) : 'There is no such document, or you may not read it.'
          if (reason) reasons.push({ documentId, title: document?.current.title ?? null, reason })
          else if (document)
            targets.push(input.action === 'unpublish' ? takedownOf(document) : currentVersion(document))
        }
      }
      await writeItems(tx, ctx, await lockOwnRelease(tx, ctx, input), targets)
      return { added: targets.length, skipped: reasons.length, reasons: reasons.slice(0, LIMITS.listItems) }
    })
  },
})

function skipRule(
  ctx: Context,
  input: z.output<typeof addReleaseItemsSchema>,
): (document: DocumentState) => string | null {
  const sourceIds = input.sourceIds && new Set<string | null>(input.sourceIds)
  const mine = new Set(collectionIdsWhereMay(ctx, 'publish'))
  return ({ collection, current, live, pending, releases }) => {
    if (!mine.has(collection.id)) return `You may not publish in ${collection.name}.`
    if (releases.some(({ id }) => id === input.releaseId)) return 'It is in this release already.'
    if (input.action === 'unpublish') {
      return whyNoTakedown({ live: live !== null, scheduled: pending.publish !== undefined || releases.length > 0 })
    }
    if (sourceIds && !sourceIds.has(current.sourceId)) return 'It has been edited since that revision.'
    return current.status === 'published' ? 'It has no unpublished changes.' : null
  }
}
