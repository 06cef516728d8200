import { z } from 'zod'
import { findDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { SCHEDULE_KINDS, type ScheduleKind } from '@/lib/content/documents/pending'
import { documentIdSchema } from '@/lib/content/documents/read-document'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireMay } from '@/lib/identity/access/permissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { readSchedules } from './read-schedules'
import { scheduleViewSchema, type ScheduleView } from './schedule-view'

export const scheduleIdSchema = documentIdSchema.extend({
  kind: z.enum(SCHEDULE_KINDS).optional().describe("Which of the document's schedules. Its publication, unless given"),
})

export type ScheduleId = z.output<typeof scheduleIdSchema>

export const getSchedule = operation({
  input: documentIdSchema,
  output: scheduleViewSchema,
  http: {
    method: 'GET',
    path: '/documents/{documentId}/schedule',
    summary: 'Get a pending publication',
    description: 'It answers 404 if there is none.',
  },
  async run(ctx, { documentId, kind }: ScheduleId): Promise<ScheduleView> {
    const document = await findDocument(ctx.db.client, ctx, documentId)
    requireMay(ctx, 'publish', document.collection)
    return requireSchedule(ctx.db.client, ctx, document, kind)
  },
})

export async function requireSchedule(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  kind: ScheduleKind = 'publish',
): Promise<ScheduleView> {
  const [schedule] = await readSchedules(db, ctx, [document.id], kind)
  if (!schedule) throw noSchedule(document, kind)
  return schedule
}

export function noSchedule({ current, live, pending, releases }: DocumentState, kind: ScheduleKind): Refusal {
  const lack = {
    publish: pending.correct
      ? 'no schedule, but a correction is waiting to go out'
      : `no schedule: it ${current.status === 'published' ? 'has already gone live' : `may have ${live ? 'gone live, or ' : ''}been cancelled`}`,
    unpublish: `no takedown: it may have ${live ? 'been cancelled' : 'been unpublished already'}`,
    correct: 'no correction waiting: it may have gone live, or been cancelled',
  }
  const release =
    kind !== 'correct' && releases.find(({ versionId }) => (versionId === null) === (kind === 'unpublish'))
  const what = release
    ? `no ${kind === 'publish' ? 'schedule' : 'takedown'} of its own: it is in the release ${quoted(release.name)}`
    : lack[kind]
  return new Refusal('NOT_FOUND', `This document has ${what}.`, { missing: 'schedule' })
}

export const getTakedown = operation({
  input: documentIdSchema,
  output: scheduleViewSchema,
  http: { method: 'GET', path: '/documents/{documentId}/unpublish-schedule', summary: 'Get a pending takedown' },
  run: (ctx, input): Promise<ScheduleView> => getSchedule(ctx, { ...input, kind: 'unpublish' }),
})

export const getCorrection = operation({
  input: documentIdSchema,
  output: scheduleViewSchema,
  http: {
    method: 'GET',
    path: '/documents/{documentId}/corrections/pending',
    summary: 'Get a correction that waits for its approval or its build',
  },
  run: (ctx, input): Promise<ScheduleView> => getSchedule(ctx, { ...input, kind: 'correct' }),
})
