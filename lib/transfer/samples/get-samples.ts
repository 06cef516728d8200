import { isArmed } from '@/lib/content/documents/schedule-progress'
import { operation } from '@/lib/identity/access/operation'
import { mayHandleSamples } from './may-handle-samples'

interface SamplesView {
  documents: number
  /** How many of the documents are live. */
  live: number
  /** How many of the documents have an armed publication, of their own or in a release. */
  armed: number
  /** The titles of the documents that someone has saved since, whose edits would be deleted with them. */
  edited: string[]
  problem: string | null
}

/** What is left of the sample content. Null if there is none, or the actor could not remove it. */
export const getSamples = operation({
  desk: 'query',
  async run(ctx): Promise<SamplesView | null> {
    if (!mayHandleSamples(ctx)) return null
    const [samples] = await ctx.db.client.$queryRaw<SamplesView[]>`
      SELECT s.problem, count(d.id)::int AS documents,
        count(*) FILTER (WHERE EXISTS (SELECT FROM live_pages WHERE document_id = d.id))::int AS live,
        count(*) FILTER (WHERE EXISTS (
          SELECT FROM schedules change WHERE document_id = d.id AND version_id IS NOT NULL AND ${isArmed('change')}))::int AS armed,
        coalesce(array_agg(v.title ORDER BY v.title) FILTER (WHERE EXISTS (
          SELECT FROM versions WHERE document_id = d.id AND created_at > s.finished_at)), '{}') AS edited
      FROM samples s LEFT JOIN documents d ON d.id = ANY(s.document_ids) LEFT JOIN versions v ON v.id = d.current_version_id
      WHERE s.workspace_id = ${ctx.workspace.id}::uuid GROUP BY s.workspace_id`
    return samples ?? null
  },
})
