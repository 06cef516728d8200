import { z } from 'zod'
import {
  findDocument,
  lockDocument,
  requireCurrentVersion,
  type DocumentState,
} from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isoSchema } from '@/lib/platform/schemas'
import { resolveTime, timeFields, type ResolvedTime } from '@/lib/platform/time/time-input'
import { armAt } from './arm'
import { replacedFields, requireScheduleAsShown } from './as-shown'
import { requireSchedule } from './get-schedule'
import { requireInOrder, whyNoTakedown } from './obstacles'
import { readSchedules } from './read-schedules'
import { versionRemoved } from './schedule-sql'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'
import { requireSchedulingOn } from './scheduling-off'
import { takedownOf } from './targets'
import { waitsFor } from './waits-for'

const { publishAt: unpublishAt, ...wallTimeFields } = timeFields

export const scheduleUnpublishSchema = z.strictObject({
  documentId: idSchema,
  unpublishAt,
  ...wallTimeFields,
  expectedVersionId: idSchema.optional().describe('If it is given and is no longer current, nothing is scheduled'),
  ...replacedFields,
})

export type ScheduleUnpublishInput = z.output<typeof scheduleUnpublishSchema>

/** Arms a takedown of whichever version is live at an instant. If the document has a takedown already, that is moved. */
export const scheduleUnpublish = operation({
  input: scheduleUnpublishSchema,
  output: scheduleViewSchema,
  http: {
    method: 'PUT',
    path: '/documents/{documentId}/unpublish-schedule',
    summary: 'Schedule or reschedule a takedown',
  },
  desk: 'action',
  run(ctx, input): Promise<ScheduleView> {
    return ctx.db.transaction(async (tx) => {
      const document = await lockDocument(tx, ctx, input.documentId)
      const time = await requireTakedownTime(tx, ctx, document, input)
      await armAt(tx, ctx, [document], { kind: 'unpublish', time, target: takedownOf })
      return requireSchedule(tx, ctx, document, 'unpublish')
    })
  },
})

export const takedownPreviewSchema = z.object({
  title: z.string().describe('Of the version that would be unpublished'),
  unpublishAt: isoSchema,
  needsApproval: z.boolean(),
  movesFrom: isoSchema.nullable().describe('The instant of the takedown that the page has already'),
  fingerprint: z.string().nullable().describe("That takedown's, or null for none. Pass it as expectedFingerprint"),
})

/** Says what `scheduleUnpublish` would schedule, or refuses as that would. */
export async function previewUnpublish(
  ctx: Context,
  input: ScheduleUnpublishInput,
): Promise<z.output<typeof takedownPreviewSchema>> {
  const document = await findDocument(ctx.db.client, ctx, input.documentId)
  const { at } = await requireTakedownTime(ctx.db.client, ctx, document, input)
  const [takedown] = await readSchedules(ctx.db.client, ctx, [document.id], 'unpublish')
  const { title } = await queryOne<{ title: string }>(
    ctx.db.client,
    sql`SELECT title FROM versions WHERE id = ${versionRemoved(sql`${document.id}::uuid`)}`,
  )
  return {
    title,
    unpublishAt: at.toISOString(),
    needsApproval: waitsFor(hasBuiltSite(ctx), document.collection) === 'approval',
    movesFrom: takedown?.publishAt ?? null,
    fingerprint: takedown?.fingerprint ?? null,
  }
}

/** The instant of a takedown that the actor may schedule, of a document that is as they saw it. */
export async function requireTakedownTime(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  input: ScheduleUnpublishInput,
): Promise<ResolvedTime> {
  requireMay(ctx, 'publish', document.collection)
  requireSchedulingOn(ctx)
  requireCurrentVersion(document, input.expectedVersionId ?? document.current.id)
  await requireScheduleAsShown(db, ctx, { document, kind: 'unpublish' }, input)
  const scheduled = Object.keys(document.pending).length > 0 || document.releases.length > 0
  const reason = whyNoTakedown({ live: document.live !== null, scheduled })
  if (reason) throw new Refusal('INVALID_TRANSITION', reason)
  const time = resolveTime(
    { ...input, publishAt: input.unpublishAt },
    { now: await databaseNow(db), defaultZone: ctx.workspace.timeZone, field: 'unpublishAt' },
  )
  requireInOrder(document, 'unpublish', time)
  return time
}
