import { noSuchDocument } from '@/lib/content/documents/document-state'
import { readStandings, type DocumentStanding } from '@/lib/content/documents/document-view'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import { documentIdSchema, requireReadable } from '@/lib/content/documents/read-document'
import { operation } from '@/lib/identity/access/operation'
import { may } from '@/lib/identity/access/permissions'
import { readSchedules } from '@/lib/publishing/schedules/read-schedules'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'

export interface Standing {
  document: DocumentStanding
  /** The pending publication. All three schedules are null for an actor who may not publish here. */
  schedule: ScheduleView | null
  takedown: ScheduleView | null
  correction: ScheduleView | null
}

/** A document's status and schedules without its text, which an open editor polls. */
export const getStanding = operation({
  input: documentIdSchema,
  desk: 'query',
  async run(ctx, { documentId }): Promise<Standing> {
    const { client } = ctx.db
    await requireReadable(client, ctx, documentId)
    const [document] = await readStandings(client, ctx, [documentId])
    if (!document) throw noSuchDocument()
    const mayPublish = may(ctx, 'publish', { path: document.collection })
    const schedules = mayPublish ? await readSchedules(client, ctx, [documentId]) : []
    const ofKind = (kind: ScheduleKind): ScheduleView | null => schedules.find((each) => each.kind === kind) ?? null
    return { document, schedule: ofKind('publish'), takedown: ofKind('unpublish'), correction: ofKind('correct') }
  },
})
