import { z } from 'zod'
import { SCHEDULE_STATES } from '@/lib/content/documents/pending'
import { fragment, sql } from '@/lib/platform/db/sql'
import { releaseSituation } from '@/lib/publishing/releases/release-sql'

export const slotReleaseSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    state: z.enum([...SCHEDULE_STATES, 'paused', 'overdue']),
    pageCount: z.int().describe('Its items that the caller may see'),
  })
  .meta({ id: 'SlotRelease' })

export type SlotRelease = z.output<typeof slotReleaseSchema>

/** An aggregate that gives a slot's `SlotRelease`s, in the order that they go out, from rows with a `release_id` and a `size`. */
export const slotReleases = fragment(
  (part) => sql`coalesce(json_agg((
    SELECT json_build_object('id', r.id, 'name', r.name, 'state', ${releaseSituation('r')}, 'pageCount', ${part}.size)
    FROM releases r WHERE r.id = ${part}.release_id
  ) ORDER BY ${part}.release_id) FILTER (WHERE ${part}.release_id IS NOT NULL), '[]')`,
)
