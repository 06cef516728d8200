import { z } from 'zod'
import { RELEASE_STATES } from '@/lib/content/documents/pending'
import { goesOut, isPaused } from '@/lib/content/documents/schedule-progress'
import { operation } from '@/lib/identity/access/operation'
import { fragment, iso, sql, type Fragment, type Sql } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import { isTakedownDue, publishesVersion } from '@/lib/publishing/deployments/due-takedowns'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { queryPages } from '@/lib/reading/site/hosted-site'
import { openPreview, type Preview } from './open-preview'
import { previewTargetSchema } from './preview-time'
import {
  changeKind,
  eachChange,
  namedReleaseSchema,
  netChanges,
  previewChangeSchema,
  readChanges,
} from './read-changes'

const NAMED = 20

export const outlookSchema = z
  .object({
    at: isoSchema.describe(
      'For a release with no date, the instant that it is taken to go out. Now, if the caller may not know its time',
    ),
    release: namedReleaseSchema
      .extend({ state: z.enum(RELEASE_STATES) })
      .nullable()
      .describe('The release that is previewed, if one is'),
    previousSlot: isoSchema.nullable().describe('The last slot between now and this instant. Null for a release'),
    nextSlot: isoSchema.nullable(),
    slot: z
      .object({
        added: z.int(),
        updated: z.int(),
        removed: z.int(),
        changes: z.array(previewChangeSchema).describe(`The first ${NAMED}, one for each page`),
      })
      .describe(
        'What the release does, or what goes out at exactly this instant. For now, that is whatever is overdue',
      ),
    applied: z.int().describe('How many pending changes the preview has'),
    earlier: z.int().describe('How many of those come before the slot or the release'),
    unarmed: z
      .int()
      .describe('How many of those that come before a release are undated, suspended, unapproved or paused'),
    missing: z
      .int()
      .describe(
        'How many more are due by then, and do not show. They are suspended, unapproved or paused, or follow a change that is',
      ),
    paused: z.int().describe('How many of those are paused'),
    releases: z
      .array(namedReleaseSchema.extend({ role: z.enum(['slot', 'earlier', 'missing']) }))
      .describe(`The other releases among all these changes: the last ${NAMED}, latest first`),
  })
  .meta({ id: 'Outlook' })

export type Outlook = z.output<typeof outlookSchema>

export const getOutlook = operation({
  input: previewTargetSchema,
  output: outlookSchema,
  http: {
    method: 'GET',
    path: '/preview',
    summary: 'Get what changes at an instant and the slots either side of it, or what a release changes',
  },
  async run(ctx, target): Promise<Outlook> {
    return readOutlook(await openPreview(ctx, target))
  },
})

type Standing = Omit<Outlook, 'at' | 'release' | 'slot'> & { counts: Partial<Outlook['slot']> | null }

/** The changes of a preview's release or instant, and what lies around them. A slot that changes nothing is skipped. */
export async function readOutlook(preview: Preview): Promise<Outlook> {
  const { isPreviewed, isShown, goes, at, now, release, workspace } = preview
  const [instant, present] = [sql`${at}::timestamp`, sql`${now}::timestamp`]
  // A page's own publication is cancelled once its takedown is due too.
  const counts = fragment(
    (s) => sql`${goes(s)} AND NOT (${s}.kind IS NOT NULL AND ${s}.due_at <= ${present}
      AND ${publishesVersion(s)} AND ${isTakedownDue(s, present)})`,
  )
  const changesSite = eachChange(preview, counts, counts).has
  const inSlot = release
    ? ofRelease(release.id)
    : fragment((s) => sql`${goes(s)} AND ${s}.due_at ${at > now ? sql`=` : sql`<=`} ${instant}`)
  const slot = netChanges(preview, inSlot)
  const isConcerned: Fragment = release
    ? isShown
    : fragment((s) => sql`${isPreviewed(s)} AND ${s}.due_at <= ${instant}`)

  const slotWhere = (where: Sql, order: Sql): Sql =>
    release
      ? sql`NULL`
      : sql`(SELECT ${iso(sql`s.due_at`)} FROM schedules s WHERE ${changesSite('s')} AND ${where} ORDER BY s.due_at ${order} LIMIT 1)`
  const releases = sql`
    SELECT r.id, r.name, CASE WHEN NOT ${isShown('s')} THEN 'missing' WHEN ${inSlot('s')} THEN 'slot' ELSE 'earlier' END AS role
    FROM releases r, LATERAL (
      SELECT * FROM unnest(release_collections(r.id)) c(id), LATERAL (
        SELECT * FROM schedules WHERE release_id = r.id AND collection_id = c.id LIMIT 1) s
      WHERE ${isConcerned('s')} LIMIT 1) s
    WHERE r.workspace_id = ${workspace.id}::uuid AND r.deployment_id IS NULL AND r.name IS NOT NULL
      AND r.id IS DISTINCT FROM ${release?.id ?? null}::uuid
    ORDER BY r.due_at DESC, r.id DESC LIMIT ${NAMED}`

  const [{ counts: tally, ...standing }, changes] = await Promise.all([
    queryPages<Standing>(
      preview,
      sql`
        SELECT ${slotWhere(sql`s.due_at > ${present} AND s.due_at < ${instant}`, sql`DESC`)} AS "previousSlot",
          ${slotWhere(sql`s.due_at > ${instant}`, sql`ASC`)} AS "nextSlot",
          (SELECT json_object_agg(change, pages) FROM (
            SELECT ${changeKind('s', slot)} AS change, count(*) AS pages FROM schedules s WHERE ${slot.has('s')} GROUP BY 1
          ) counted) AS counts,
          (SELECT coalesce(json_agg(named), '[]') FROM (${releases}) named) AS releases,
          count(*) FILTER (WHERE is_applied)::int AS applied,
          count(*) FILTER (WHERE is_applied AND NOT in_slot)::int AS earlier,
          count(*) FILTER (WHERE is_applied AND NOT in_slot AND NOT is_armed)::int AS unarmed,
          count(*) FILTER (WHERE NOT is_shown)::int AS missing,
          count(*) FILTER (WHERE NOT is_shown AND is_paused)::int AS paused
        FROM (
          SELECT (${changesSite('s')}) IS TRUE AS is_applied, (${inSlot('s')}) IS TRUE AS in_slot, ${isShown('s')} IS TRUE AS is_shown,
            ${goesOut('s')} IS TRUE AS is_armed, ${isPaused('s')} AS is_paused
          FROM schedules s WHERE ${isConcerned('s')} OFFSET 0) concerned`,
    ),
    readChanges(preview, slot, release ? sql`s.document_id` : sql`s.due_at, s.document_id`, NAMED),
  ])
  return {
    at: at.toISOString(),
    release: release && { id: release.id, name: release.name, state: release.state },
    ...standing,
    slot: { added: 0, updated: 0, removed: 0, ...tally, changes },
  }
}
