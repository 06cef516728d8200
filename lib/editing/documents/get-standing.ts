import { noSuchDocument } from '@/lib/content/documents/document-state'
import { readStandings, type DocumentStanding } from '@/lib/content/documents/document-view'
import { documentIdSchema, requireReadable, type DocumentId } from '@/lib/content/documents/get-document'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import { operation } from '@/lib/identity/access/operation'
import { may } from '@/lib/identity/access/permissions'
import { readSchedules } from '@/lib/publishing/schedules/read-schedules'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'

export interface Standing {
  document: DocumentStanding
  /** Each is null also when the actor may not publish here. */
  schedule: ScheduleView | null
  takedown: ScheduleView | null
  correction: ScheduleView | null
}

/** Where a document stands, without its text: what an open editor keeps asking. */
export const getStanding = operation({
  input: documentIdSchema,
  desk: 'query',
  async run(ctx, { documentId }: DocumentId): Promise<Standing> {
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
