import { z } from 'zod'
import { goesOut, isPaused } from '@/lib/content/documents/schedule-progress'
import { operation } from '@/lib/identity/access/operation'
import { fragment, iso, sql, type Sql } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import { isTakedownDue, publishesVersion } from '@/lib/publishing/deployments/due-takedowns'
import { isIdleTakedown } from '@/lib/publishing/schedules/schedule-sql'
import { queryPages } from '@/lib/reading/site/hosted-site'
import { openPreview, type Preview } from './open-preview'
import { previewTimeSchema } from './preview-time'
import { changeKind, previewChangeSchema, readChanges } from './read-changes'

const CHANGES_NAMED = 20

export const outlookSchema = z
  .object({
    at: isoSchema,
    previousSlot: isoSchema.nullable().describe('The last slot between now and this instant'),
    nextSlot: isoSchema.nullable(),
    slot: z
      .object({
        added: z.int(),
        updated: z.int(),
        removed: z.int(),
        changes: z.array(previewChangeSchema).describe(`The first ${CHANGES_NAMED}`),
      })
      .describe('What goes out at exactly this instant. For now, that is whatever is overdue'),
    applied: z.int().describe('How many armed schedules go out by this instant'),
    missing: z
      .int()
      .describe('How many more are due by then, but are suspended, unapproved or paused and so do not show'),
    paused: z.int().describe('How many of those are paused'),
  })
  .meta({ id: 'Outlook' })

export type Outlook = z.output<typeof outlookSchema>

export const getOutlook = operation({
  input: previewTimeSchema,
  output: outlookSchema,
  http: { method: 'GET', path: '/preview', summary: 'Get what changes at an instant, and the slots either side of it' },
  async run(ctx, time): Promise<Outlook> {
    return readOutlook(await openPreview(ctx, time))
  },
})

/** The changes at a preview's instant, and the visible slots either side of it. A slot that changes nothing is skipped. */
export async function readOutlook(preview: Preview): Promise<Outlook> {
  const { isPreviewed, at, now } = preview
  const instant = sql`${at}::timestamp`
  const changesSite = fragment(
    (s) => sql`${goesOut(s)} AND NOT ${isIdleTakedown(s)}
      AND NOT (${s}.due_at <= ${now}::timestamp AND ${publishesVersion(s)} AND ${isTakedownDue(s, sql`${now}::timestamp`)})`,
  )
  const inSlot = fragment((s) => sql`${changesSite(s)} AND ${s}.due_at ${at > now ? sql`=` : sql`<=`} ${instant}`)
  const slotWhere = (where: Sql, order: Sql): Sql => sql`(
    SELECT ${iso(sql`s.due_at`)} FROM schedules s WHERE ${isPreviewed('s')} AND ${changesSite('s')} AND ${where}
    ORDER BY s.due_at ${order} LIMIT 1)`

  const [{ counts, ...standing }, changes] = await Promise.all([
    queryPages<Omit<Outlook, 'at' | 'slot'> & { counts: Partial<Outlook['slot']> | null }>(
      preview,
      sql`
        SELECT ${slotWhere(sql`s.due_at > ${now}::timestamp AND s.due_at < ${instant}`, sql`DESC`)} AS "previousSlot",
          ${slotWhere(sql`s.due_at > ${instant}`, sql`ASC`)} AS "nextSlot",
          (SELECT json_object_agg(change, pages) FROM (
            SELECT ${changeKind('s')} AS change, count(*) AS pages FROM schedules s WHERE ${isPreviewed('s')} AND ${inSlot('s')} GROUP BY 1
          ) counted) AS counts,
          count(*) FILTER (WHERE ${changesSite('s')})::int AS applied,
          count(*) FILTER (WHERE NOT ${goesOut('s')})::int AS missing,
          count(*) FILTER (WHERE ${isPaused('s')})::int AS paused
        FROM schedules s WHERE ${isPreviewed('s')} AND s.due_at <= ${instant}`,
    ),
    readChanges(preview, inSlot, CHANGES_NAMED),
  ])
  return { at: at.toISOString(), ...standing, slot: { added: 0, updated: 0, removed: 0, ...counts, changes } }
}
