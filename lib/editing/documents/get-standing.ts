import { findDocument, noSuchDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { readStandings, type DocumentStanding } from '@/lib/content/documents/document-view'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import { documentIdSchema, requireReadable } from '@/lib/content/documents/read-document'
import { operation } from '@/lib/identity/access/operation'
import { may } from '@/lib/identity/access/permissions'
import { readSchedules } from '@/lib/publishing/schedules/read-schedules'
import type { ScheduleView } from '@/lib/publishing/schedules/schedule-view'
import { stopFields } from './find-stop'
import { getTimeline, type TimelineStop } from './get-timeline'
import { readStopStanding, type StopStanding } from './stop-standing'

export interface Standing {
  /** At the stop that was asked for. It is the draft if none was, or if that stop no longer exists. */
  document: DocumentStanding
  /** The pending publication. All three schedules are null for an actor who may not publish here. */
  schedule: ScheduleView | null
  takedown: ScheduleView | null
  correction: ScheduleView | null
  timeline: TimelineStop[]
  /** The draft, which the timeline may leave out. */
  current: DocumentState['current']
  /** Null for the draft. */
  stop: StopStanding | null
}

/** A document's status, schedules and timeline without its text, which an open editor polls. */
export const getStanding = operation({
  input: documentIdSchema.extend(stopFields),
  desk: 'query',
  async run(ctx, { documentId, ...name }): Promise<Standing> {
    const { client } = ctx.db
    await requireReadable(client, ctx, documentId)
    const state = await findDocument(client, ctx, documentId)
    const stop = await readStopStanding(ctx, state, name)
    const [document] = await readStandings(client, ctx, [documentId], stop?.versionId ?? undefined)
    if (!document) throw noSuchDocument()
    const schedules = may(ctx, 'publish', state.collection) ? await readSchedules(client, ctx, [documentId]) : []
    const ofKind = (kind: ScheduleKind): ScheduleView | null => schedules.find((each) => each.kind === kind) ?? null
    return {
      document,
      schedule: ofKind('publish'),
      takedown: ofKind('unpublish'),
      correction: ofKind('correct'),
      timeline: await getTimeline(ctx, { documentId }),
      current: state.current,
      stop,
    }
  },
})
