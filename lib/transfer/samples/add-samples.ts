import type { DocumentView } from '@/lib/content/documents/document-view'
import { changeStatus } from '@/lib/editing/documents/change-status'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { addSampleNotices } from '@/lib/events/notices/sample-notices'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { databaseNow } from '@/lib/platform/db/clock'
import { isRefusal } from '@/lib/platform/refusal'
import { addDays } from '@/lib/platform/time/days'
import { dayOf } from '@/lib/platform/time/wall-time'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { editedLocales } from './edited-locales'
import { requireMayHandleSamples } from './may-handle-samples'
import type { Step } from './sample'
import { SAMPLE_PAGES } from './sample-pages'
import { SAMPLE_POSTS } from './sample-posts'
import { fillSampleRelease } from './sample-release'
import { writeSamples } from './write-samples'

const SAMPLES = [...SAMPLE_POSTS, ...SAMPLE_PAGES]

/**
 * Fills an empty workspace by doing what an editor would, under the actor's name. No sample is overdue, since the sweep
 * would publish it at once.
 */
export const addSamples = operation({
  desk: 'action',
  async run(outer): Promise<{ documents: number }> {
    requireMayHandleSamples(outer)
    const today = dayOf(await databaseNow(outer.db.client), outer.workspace.timeZone)
    const { ctx, drafts, releaseId } = await writeSamples(outer, SAMPLES, today)

    let problem: string | undefined
    const noteProblem = (error: unknown): void => {
      if (!isRefusal(error)) throw error
      problem ??= error.message
    }
    for (const [index, draft] of drafts.entries()) {
      await takeSteps(ctx, draft, SAMPLES[index]?.steps ?? [], today).catch(noteProblem)
    }
    await fillSampleRelease(ctx, releaseId, drafts, today).catch(noteProblem)
    await addSampleNotices(
      ctx,
      drafts.map(({ id }) => id),
    )
    const data = { problem, finishedAt: await databaseNow(ctx.db.client) }
    await ctx.db.client.samples.updateMany({ where: { workspaceId: ctx.workspace.id }, data })
    return { documents: drafts.length }
  },
})

async function takeSteps(ctx: Context, draft: DocumentView, steps: Step[], today: string): Promise<void> {
  let document = draft
  for (const step of steps) document = await takeStep(ctx, document, step, today)
}

async function takeStep(ctx: Context, document: DocumentView, step: Step, today: string): Promise<DocumentView> {
  const seen = { documentId: document.id, expectedVersionId: document.versionId }
  if (typeof step === 'string') return changeStatus(ctx, { ...seen, status: step })
  if ('edit' in step) return saveDocument(ctx, { ...seen, locales: editedLocales(document, step.edit) })
  const days = 'inDays' in step ? step.inDays : step.takedownInDays
  const time = { wallTime: `${addDays(today, days)}T${step.at}`, timeZone: ctx.workspace.timeZone, backdate: days < 0 }
  await ('inDays' in step ? schedulePublish : scheduleUnpublish)(ctx, { ...seen, ...time })
  return document
}
