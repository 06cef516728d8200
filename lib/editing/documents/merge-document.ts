import { v7 as uuid } from 'uuid'
import { z } from 'zod'
import { bringsNothing, choiceSchema, type Choice, type Merged } from '@/lib/content/diff/merge-content'
import { requireSavable } from '@/lib/content/diff/settle-overlaps'
import { toContent, type Content } from '@/lib/content/documents/content'
import { findDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { documentViewSchema, type DocumentView } from '@/lib/content/documents/document-view'
import { documentIdSchema, requireReadable } from '@/lib/content/documents/read-document'
import { verbToMove, type Status } from '@/lib/content/documents/status'
import { readVersion } from '@/lib/content/documents/versions'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { may, requireMay } from '@/lib/identity/access/permissions'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import type { Queryable } from '@/lib/platform/db/sql'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isUuid } from '@/lib/platform/schemas'
import { changeWithHooks, currentVersionChange } from '@/lib/publishing/deployments/status-hooks'
import { lockRelease } from '@/lib/publishing/releases/find-release'
import { staleBase } from '@/lib/publishing/schedules/review-timelines'
import { isSameContent } from './add-version'
import {
  findDraftStop,
  findStop,
  requireSeesPending,
  requireStopVersion,
  stopFields,
  type Stop,
  type StopName,
} from './find-stop'
import { readDocumentAtStop } from './get-document'
import { mergeAtStop, saveAtStop } from './save-at-stop'
import { setStatus } from './set-status'

const mergeSchema = documentIdSchema.extend({
  expectedVersionId: idSchema.describe('The version to bring the change into'),
  ...stopFields,
  previousVersionId: idSchema
    .optional()
    .describe(
      'The version that the actor saw as the one before it. If that has changed, nothing is done. A draft may also name the live version, or any pending one. By default an unscheduled draft takes a change to the live page first',
    ),
  choices: z
    .array(choiceSchema)
    .max(LIMITS.bulkIds)
    .optional()
    .describe('What to keep for each of error.conflicts, in their order. It takes previousVersionId'),
})

type Input = z.output<typeof mergeSchema>

export interface MergePreview extends Merged {
  previousVersionId: string | null
  baseVersionId: string | null
  /** Whether the text lacks any of the change. It does not if the same change was made by hand. */
  lacksChange: boolean
}

/** Says what `mergeDocument` would make of a version. */
export const previewMerge = operation({
  input: mergeSchema.omit({ choices: true }),
  desk: 'query',
  async run(ctx, input): Promise<MergePreview> {
    const { client } = ctx.db
    await requireReadable(client, ctx, input.documentId)
    const document = await findDocument(client, ctx, input.documentId)
    requireSeesPending(ctx, document)
    const { stop, merged, lacksChange } = await planMerge(client, ctx, document, input)
    return { ...merged, previousVersionId: stop.previousId, baseVersionId: stop.baseId, lacksChange }
  },
})

/**
 * The merged version is an edit like any other, and suspends what it changes. If nothing overlapped, and the actor may
 * approve, it keeps the review status that both texts had reached.
 */
export const mergeDocument = operation({
  input: mergeSchema,
  output: documentViewSchema,
  http: {
    method: 'POST',
    path: '/documents/{documentId}/merge',
    summary: 'Bring the change to its base into a draft or a pending version',
    description:
      'Where both changed the same passage, it answers 409 CONFLICT with error.conflicts. Send it again with choices, or save the text as it should be.',
  },
  desk: 'action',
  async run(ctx, input): Promise<DocumentView> {
    const { client } = ctx.db
    await requireReadable(client, ctx, input.documentId)
    const seen = await findDocument(client, ctx, input.documentId)
    requireMay(ctx, 'update', seen.collection)
    if (input.choices && !input.previousVersionId) {
      throw new Refusal('VALIDATION', 'previousVersionId: Name the version whose change the choices are about.')
    }
    // The merge runs under no lock. The before hook is told the new version's id, and so runs before it is written.
    const plan = await planMerge(client, ctx, seen, input)
    const { name, merged, status, lacksChange } = plan
    if (!plan.stop.hasChangedBase) return readDocumentAtStop(client, ctx, seen.id, name)
    requireSettled(merged, input.choices)
    const content = lacksChange ? requireSavable(merged.content) : merged.content
    const versionId = uuid()
    const writes = !isSameContent(content, plan.ours) || !plan.stop.targetId
    const asDraft = (document: DocumentState): DocumentState => ({
      ...document,
      current: { ...document.current, id: versionId, path: content.path, status: 'draft' },
    })

    return changeWithHooks(ctx, seen.id, {
      check: (document) => (writes ? currentVersionChange(asDraft(document), status) : []),
      async apply(tx, document) {
        const stop = await stopToMerge(tx, ctx, document, { ...input, ...name }, lockRelease)
        if (stop.previousId !== plan.stop.previousId || stop.baseId !== plan.stop.baseId) throw staleBase()
        if (writes) {
          const details = { mergedFrom: stop.previousId, ...(!lacksChange && { unchanged: true }) }
          const edit = { id: versionId, content, setId: document.setId, sourceId: null, details }
          await saveAtStop(tx, ctx, document, stop, { ...edit, baseId: stop.previousId })
          if (stop.purpose !== 'correction') await setStatus(tx, ctx, [asDraft(document)], status)
        } else await noteBase(tx, stop)
        return readDocumentAtStop(tx, ctx, document.id, name)
      },
    })
  },
})

interface Plan {
  name: StopName
  stop: Stop
  ours: Content
  merged: Merged
  lacksChange: boolean
  status: Status
}

async function planMerge(db: Queryable, ctx: Context, document: DocumentState, input: Input): Promise<Plan> {
  const { publish } = document.pending
  const namesKept = !input.release && publish?.kept && publish.version?.id === input.expectedVersionId
  const name: StopName = { release: input.release, schedule: input.schedule ?? (namesKept ? 'publish' : undefined) }
  const stop = await stopToMerge(db, ctx, document, { ...input, ...name })
  const ours = await readVersion(db, document.id, stop.versionId)
  const merged = stop.hasChangedBase
    ? await mergeAtStop(db, ctx, document, stop, ours, input.choices)
    : { content: toContent(ours), overlaps: [] }
  const lacksChange = !bringsNothing(merged, ours)

  const theirs = stop.previousId ? await readVersion(db, document.id, stop.previousId) : ours
  const reached = [ours, theirs].map(({ status, wentLiveAt }) =>
    wentLiveAt && status !== 'draft' ? 'approved' : status === 'archived' ? 'draft' : status,
  )
  const least = REVIEW_STATUSES.find((each) => reached.includes(each)) ?? 'draft'
  const keepsStatus =
    merged.overlaps.length === 0 && may(ctx, verbToMove(least, { isLive: false }), document.collection)
  return { name, stop, ours, merged, lacksChange, status: keepsStatus ? least : 'draft' }
}

async function stopToMerge(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  input: Input,
  lock?: typeof lockRelease,
): Promise<Stop> {
  const stop = await findStop(db, ctx, document, input, lock)
  requireStopVersion(stop, input.expectedVersionId)
  const named = input.previousVersionId ?? (await versionToBringIn(db, document, stop))
  if (named === stop.previousId) return stop
  const isPending =
    named && isUuid(named) && (await db.schedule.count({ where: { documentId: document.id, versionId: named } })) > 0
  if (stop.purpose || !named || !(isPending || named === document.live?.versionId)) throw staleBase()
  return findDraftStop(db, document, named)
}

/** A draft that nothing pins takes the live page's change first, and not the text of a version that is still pending. */
async function versionToBringIn(db: Queryable, document: DocumentState, stop: Stop): Promise<string | null> {
  const { id: documentId, current, live, isDraftBehind } = document
  if (stop.purpose || !live || !isDraftBehind) return stop.previousId
  const pins = await db.schedule.count({ where: { documentId, OR: [{ pinsDraft: true }, { versionId: current.id }] } })
  const baseWasLive = stop.baseId !== null && (await readVersion(db, documentId, stop.baseId)).wentLiveAt !== null
  return pins === 0 && baseWasLive ? live.versionId : stop.previousId
}

function requireSettled({ overlaps }: Merged, choices: Choice[] = []): void {
  if (overlaps.length === choices.length) return
  if (overlaps.length === 0) throw new Refusal('VALIDATION', 'choices: Nothing overlaps, so leave this out.')
  const message = `Both changed the same ${overlaps.length === 1 ? 'passage' : `${overlaps.length} passages`}. Choose what to keep.`
  throw new Refusal('CONFLICT', message, { conflicts: overlaps })
}

/** A pending version that has the change already needs no new one. Its schedule learns the new base. */
async function noteBase(tx: Queryable, { targetId }: Stop): Promise<void> {
  await tx.$executeRaw`
    WITH noted AS (UPDATE schedules SET base_id = previous_id WHERE target_id = ${targetId}::uuid RETURNING release_id)
    UPDATE releases SET revision = revision + 1 WHERE id IN (SELECT release_id FROM noted)`
}
