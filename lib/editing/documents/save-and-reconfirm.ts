import { v7 as uuid } from 'uuid'
import type { z } from 'zod'
import { findDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { readDocument } from '@/lib/content/documents/read-document'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { instantSchema } from '@/lib/platform/schemas'
import { changeWithHooks, currentVersionChange } from '@/lib/publishing/deployments/status-hooks'
import { arm } from '@/lib/publishing/schedules/arm'
import { requireAsShown } from '@/lib/publishing/schedules/confirm-schedule'
import { requireSchedule } from '@/lib/publishing/schedules/get-schedule'
import { requirePublishable } from '@/lib/publishing/schedules/obstacles'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import { currentVersion } from '@/lib/publishing/schedules/targets'
import { keyedVersionId } from './idempotency-key'
import { contentAfterSave, repeatsSave, saveDocumentSchema, saveVersion } from './save-document'
import { setStatus } from './set-status'

const saveAndReconfirmSchema = saveDocumentSchema.extend({
  expectedPublishAt: instantSchema
    .optional()
    .describe('The instant that the actor saw. If it is given and the schedule has moved since, nothing is saved'),
})

type Input = z.output<typeof saveAndReconfirmSchema>

/** Saves an edit to an armed document, gives it the review status that it had, and arms it, in one transaction. */
export const saveAndReconfirm = operation({
  input: saveAndReconfirmSchema,
  output: documentViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/save-and-reconfirm',
    summary: 'Save an edit to a scheduled document and arm it, all or none',
  },
  desk: 'action',
  async run(ctx, input): Promise<DocumentView> {
    // The before hook is told the new version's id, and runs before the transaction that writes it.
    const versionId = input.idempotencyKey ? keyedVersionId(ctx, input.idempotencyKey, input.documentId) : uuid()
    const seen = await findDocument(ctx.db.client, ctx, input.documentId)
    // The key may have been used for a plain save, which re-confirmed nothing.
    const isOnItsWay = seen.live?.versionId === versionId || seen.pending.publish?.version?.id === versionId
    if ((await repeatsSave(ctx.db.client, ctx, seen, input, versionId)) && isOnItsWay) {
      return readDocument(ctx.db.client, ctx, seen.id)
    }
    await requireArmed(ctx.db.client, ctx, seen, input)
    const revised = await contentAfterSave(ctx.db.client, ctx, seen, input)

    return changeWithHooks(ctx, input.documentId, {
      check({ current, ...document }) {
        if (!revised) return []
        const draft = { ...current, id: versionId, path: revised.path, status: 'draft' } as const
        return currentVersionChange({ ...document, current: draft }, current.status)
      },
      async apply(tx, document) {
        await requireArmed(tx, ctx, document, input)
        await saveVersion(tx, ctx, input, versionId)
        if (revised) {
          const saved = await findDocument(tx, ctx, document.id)
          await setStatus(tx, ctx, [saved], document.current.status)
          await arm(tx, ctx, 'schedule.confirmed', { kind: 'publish', targets: [currentVersion(saved)] })
        }
        return readDocument(tx, ctx, document.id)
      },
    })
  },
})

/** Refuses a suspended or kept schedule, because the current version then has an edit that nobody has reviewed. */
async function requireArmed(db: Queryable, ctx: Context, document: DocumentState, input: Input): Promise<void> {
  requireMay(ctx, 'update', document.collection)
  requireMay(ctx, 'publish', document.collection)
  requireSchedulingOn(ctx)
  const schedule = await requireSchedule(db, ctx, document)
  requireAsShown(document, schedule, input)
  if (schedule.state === 'needs_reconfirm' || schedule.versionId !== document.current.id) {
    throw new Refusal('INVALID_TRANSITION', 'This schedule is waiting for a review. Save, then review and confirm it.')
  }
  requirePublishable(document)
}
