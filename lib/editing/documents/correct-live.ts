import { v7 as uuid } from 'uuid'
import { z } from 'zod'
import { toContent, type Content } from '@/lib/content/documents/content'
import { localesSchema, optionalFields } from '@/lib/content/documents/content-schema'
import { findDocument, requireLiveVersion, type DocumentState } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { requireKnownLocales } from '@/lib/content/documents/locales'
import { readDocument } from '@/lib/content/documents/read-document'
import { readVersion, type VersionView } from '@/lib/content/documents/versions'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { publishAtOnce } from '@/lib/publishing/deployments/publish-now'
import { changeWithHooks } from '@/lib/publishing/deployments/status-hooks'
import { arm, atOnce } from '@/lib/publishing/schedules/arm'
import { whyBlocked } from '@/lib/publishing/schedules/obstacles'
import { requireSchedulingOn } from '@/lib/publishing/schedules/scheduling-off'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import { addVersion, isSameContent } from './add-version'
import { idempotencyKeySchema, keyedVersionId } from './idempotency-key'
import { changedSince, findSavedBefore } from './saved-before'

export const correctLiveSchema = z.strictObject({
  documentId: idSchema,
  expectedLiveVersionId: idSchema,
  locales: localesSchema.describe('Each replaces that locale of the live version. The others stay as they are'),
  byline: optionalFields.byline,
  leadImage: optionalFields.leadImage,
  idempotencyKey: idempotencyKeySchema,
})

type Input = z.output<typeof correctLiveSchema>

type Seen = Pick<Input, 'documentId' | 'expectedLiveVersionId'>

/**
 * Publishes an edited copy of the live version. A newer draft stays current and unseen, and each pending version is suspended,
 * since it would erase the correction. Where a second person or a build is wanted, the copy waits for them.
 */
export const correctLive = operation({
  input: correctLiveSchema,
  output: documentViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/corrections',
    summary: 'Publish an edited copy of the live version',
    description:
      'A locale that is left out stays. waitingCorrection in the answer says if the correction has yet to go out.',
  },
  desk: 'action',
  async run(ctx, input): Promise<DocumentView> {
    const { client } = ctx.db
    // The before hook is told the new version's id, and runs before the transaction that writes it.
    const versionId = input.idempotencyKey ? keyedVersionId(ctx, input.idempotencyKey, input.documentId) : uuid()
    if (await repeatsCorrection(ctx, input, versionId)) return readDocument(client, ctx, input.documentId)
    const { document: seen, live } = await findCorrectable(ctx, input)
    const content = correctedContent(ctx, live, input)
    if (isSameContent(content, live)) return readDocument(client, ctx, seen.id)

    const waits = ({ collection }: DocumentState): boolean => waitsFor(hasBuiltSite(ctx), collection) !== null

    return changeWithHooks(ctx, seen.id, {
      check(document) {
        requireCorrectable(ctx, document, input)
        const page = { collection: document.collection.path, documentId: document.id, versionId, path: live.path }
        return waits(document) ? [] : [{ ...page, from: 'approved', to: 'published' }]
      },
      async apply(tx, document) {
        const beside =
          document.current.id === live.id
            ? {}
            : ({ purpose: 'correction', parentId: live.id, baseId: live.id } as const)
        const details = { correctedFrom: live.number }
        await addVersion(tx, ctx, document, {
          id: versionId,
          content,
          setId: document.setId,
          sourceId: null,
          ...beside,
          details,
        })
        // Whoever may correct a page may approve it too.
        await tx.version.update({ where: { id: versionId }, data: { status: 'approved' } })

        const target = { id: document.id, versionId }
        if (waits(document)) {
          requireSchedulingOn(ctx)
          const time = atOnce(ctx, await databaseNow(tx))
          await arm(tx, ctx, 'schedule.created', { kind: 'correct', time, targets: [target] })
        } else await publishAtOnce(tx, ctx, target, 'corrected')
        return readDocument(tx, ctx, document.id)
      },
    })
  },
})

/** Whether a call with the same key has made this correction. Refuses if its text differs, or it is neither live nor waiting. */
async function repeatsCorrection(ctx: Context, input: Input, versionId: string): Promise<boolean> {
  const { client } = ctx.db
  const saved = (await findSavedBefore(client, [versionId])).get(versionId)
  if (!saved) return false
  const { id, live, pending } = await findDocument(client, ctx, input.documentId)
  const version = await readVersion(client, id, versionId)
  const stands = live?.versionId === versionId || pending.correct?.version?.id === versionId
  if (stands && isSameContent(correctedContent(ctx, version, input), version)) return true
  throw changedSince(saved)
}

/** The document and its live version, provided that the actor may correct the page. */
export async function findCorrectable(
  ctx: Context,
  input: Seen,
): Promise<{ document: DocumentState; live: VersionView }> {
  const document = await findDocument(ctx.db.client, ctx, input.documentId)
  requireCorrectable(ctx, document, input)
  return { document, live: await readVersion(ctx.db.client, document.id, input.expectedLiveVersionId) }
}

function requireCorrectable(ctx: Context, document: DocumentState, input: Seen): void {
  const { collection, live, pending } = document
  requireMay(ctx, 'read', collection)
  requireMay(ctx, 'update', collection)
  requireMay(ctx, 'publish', collection)
  if (!live) throw new Refusal('INVALID_TRANSITION', 'This page is not live, so there is nothing to correct. Edit it.')
  requireLiveVersion(document, input.expectedLiveVersionId)
  const reason = whyBlocked('approved', collection, { correct: pending.correct })
  if (reason) throw new Refusal('INVALID_TRANSITION', reason)
}

export function correctedContent(ctx: Context, live: VersionView, input: Input): Content {
  const { byline = live.byline, leadImage = live.leadImage } = input
  const locales = parseInput(localesSchema, { ...live.locales, ...input.locales })
  const content = toContent({ path: live.path, byline, leadImage, locales })
  requireKnownLocales(ctx, content, Object.keys(live.locales))
  return content
}
