import type { Context } from '@/lib/access/context'
import { noSuchDocument } from '@/lib/content/document-state'
import { readStandings, type DocumentStanding } from '@/lib/content/document-view'
import { requireReadable, type DocumentId } from '@/lib/content/get-document'
import { readSchedules, type ScheduleView } from '@/lib/scheduling/schedule-view'

export interface Standing {
  document: DocumentStanding
  /** Null also when the actor may not publish here. */
  schedule: ScheduleView | null
}

/** Where a document stands, without its text: what an open editor keeps asking. */
export async function getStanding(ctx: Context, { documentId }: DocumentId): Promise<Standing> {
  const { client } = ctx.db
  await requireReadable(client, ctx, documentId)
  const [document] = await readStandings(client, ctx, [documentId])
  if (!document) throw noSuchDocument()
  const [schedule = null] = document.schedule ? await readSchedules(client, ctx, [documentId]) : []
  return { document, schedule }
}
