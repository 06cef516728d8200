import { z } from 'zod'
import { lockDocuments, type DocumentState } from '@/lib/content/documents/document-state'
import { isArmed } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { fragment, ifGiven, queryOne, sql, uuids, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, instantSchema, isoSchema, isUuid } from '@/lib/platform/schemas'
import { wantsApproval } from './approval-sql'
import { isIdleTakedown, isVisibleInSlot, titleConcerned } from './schedule-sql'
import { slotReleases, slotReleaseSchema } from './slot-release'

const TITLES_NAMED = 3

const getSlotSchema = z.strictObject({
  slot: instantSchema,
  only: idSchema
    .optional()
    .describe(
      'Narrows the slot to one release, by its id, or with the word pages to the schedules that are in no release',
    ),
})

type SlotName = z.output<typeof getSlotSchema>

export const shownSlotSchema = getSlotSchema.extend({ expectedFingerprint: idSchema })

export type ShownSlot = z.output<typeof shownSlotSchema>

/** The schedules at one instant that the actor may see, in every state. */
const slotViewSchema = z
  .object({
    publishAt: isoSchema,
    pageCount: z.int().describe('It includes the items of releases, as do the other counts'),
    releases: z.array(slotReleaseSchema),
    titles: z.array(z.string()).describe('Of the first few pages that are in no release'),
    removals: z.int().describe('How many of them take a page down'),
    idle: z.int().describe('How many are takedowns of a page that is not set to be live by then'),
    ready: z
      .object({ publications: z.int(), removals: z.int() })
      .describe('What would wait for nobody if the slot moved'),
    reapprovals: z.int().describe('How many of them would need approval again if the slot moved'),
    unarmed: z.int().describe('How many of them are suspended or unapproved'),
    timeZones: z.array(z.string()).describe('The zones that their times were entered in'),
    fingerprint: z.string().describe('Changes when a page joins or leaves, or its state or authorized version changes'),
  })
  .meta({ id: 'Slot' })

export type SlotView = z.output<typeof slotViewSchema>

export const getSlot = operation({
  input: getSlotSchema,
  output: slotViewSchema,
  http: { method: 'GET', path: '/slots/{slot}', summary: 'Count and fingerprint the schedules at one instant' },
  desk: 'query',
  run(ctx, name): Promise<SlotView> {
    return readSlot(ctx.db.client, ctx, name)
  },
})

/** Whether a schedule is in a slot, or in the part of it that is named. */
const isAt = fragment(
  (s, { slot, only }: SlotName) => sql`${s}.group_type <> 'correction' AND ${s}.due_at = ${new Date(slot)}::timestamp
    AND ${ifGiven(only, (id) => (id === 'pages' ? sql`${s}.release_id IS NULL` : sql`${s}.release_id = ${isUuid(id) ? id : null}::uuid`))}`,
)

const inSlot = fragment((s, ctx: Context, name: SlotName) => sql`${isVisibleInSlot(s, ctx)} AND ${isAt(s, name)}`)

async function readSlot(db: Queryable, ctx: Context, name: SlotName): Promise<SlotView> {
  const removes = sql`s.version_id IS NULL AND NOT ${isIdleTakedown('s')}`
  const staysArmed = sql`${isArmed('s')} AND NOT ${wantsApproval('s')}`
  const slot = await queryOne<Omit<SlotView, 'publishAt'>>(
    db,
    sql`
      SELECT count(*)::int AS "pageCount", (count(*) FILTER (WHERE NOT ${isArmed('s')}))::int AS unarmed,
        ARRAY(SELECT ${titleConcerned('s')} FROM schedules s WHERE ${inSlot('s', ctx, name)} AND s.kind IS NOT NULL
          ORDER BY s.document_id LIMIT ${TITLES_NAMED}) AS titles,
        (SELECT ${slotReleases('part')} FROM (
          SELECT release_id, count(*) AS size FROM schedules s WHERE ${inSlot('s', ctx, name)} AND release_id IS NOT NULL GROUP BY 1
        ) part) AS releases,
        (count(*) FILTER (WHERE ${removes}))::int AS removals, (count(*) FILTER (WHERE ${isIdleTakedown('s')}))::int AS idle,
        json_build_object('publications', count(*) FILTER (WHERE s.version_id IS NOT NULL AND ${staysArmed}),
          'removals', count(*) FILTER (WHERE ${removes} AND ${staysArmed})) AS ready,
        (count(*) FILTER (WHERE ${isArmed('s')} AND ${wantsApproval('s')}))::int AS reapprovals,
        array_agg(DISTINCT s.time_zone) AS "timeZones",
        encode(sha256(convert_to(
          string_agg(concat(s.target_id, s.state, s.time_zone, s.release_id, ${isArmed('s')}), ',' ORDER BY s.target_id), 'UTF8')), 'hex') AS fingerprint
      FROM schedules s WHERE ${inSlot('s', ctx, name)}`,
  )
  if (slot.pageCount === 0) {
    throw new Refusal(
      'NOT_FOUND',
      'Nothing is scheduled for that time. It may have gone live, moved or been cancelled.',
    )
  }
  return { publishAt: new Date(name.slot).toISOString(), ...slot }
}

/** Locks every document in a slot, provided that the slot is as it was shown and all of it is the actor's to publish. */
export async function lockSlot(
  tx: Queryable,
  ctx: Context,
  shown: ShownSlot,
): Promise<{ slot: SlotView; documents: DocumentState[]; schedules: Fragment; releaseIds: string[] }> {
  const found = await tx.$queryRaw<
    { id: string }[]
  >`SELECT s.document_id AS id FROM schedules s WHERE ${inSlot('s', ctx, shown)} ORDER BY 1`
  const documents: DocumentState[] = []
  for (const ids of batches([...new Set(found.map(({ id }) => id))], PAGES_PER_STATEMENT)) {
    documents.push(...(await lockDocuments(tx, ctx, ids)))
  }

  const releases = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM releases WHERE workspace_id = ${ctx.workspace.id}::uuid AND due_at = ${new Date(shown.slot)}::timestamp
      AND deployment_id IS NULL AND name IS NOT NULL AND EXISTS (SELECT FROM schedules s WHERE release_id = releases.id AND ${isAt('s', shown)})
    ORDER BY id FOR NO KEY UPDATE`

  const slot = await readSlot(tx, ctx, shown)
  if (slot.fingerprint !== shown.expectedFingerprint || slot.pageCount !== found.length) {
    throw new Refusal('CONFLICT', 'This slot has changed since you looked at it. Check what it holds now.')
  }
  const { whole } = await queryOne<{ whole: number }>(
    tx,
    sql`SELECT count(*)::int AS whole FROM schedules s WHERE workspace_id = ${ctx.workspace.id}::uuid AND ${isAt('s', shown)}`,
  )
  if (whole > slot.pageCount) {
    throw new Refusal(
      'FORBIDDEN',
      'This slot is not all yours to publish, so nothing was changed. Ask an admin, or select your own pages in the queue.',
    )
  }
  const ids = uuids(documents.map(({ id }) => id))
  return {
    slot,
    documents,
    releaseIds: releases.map(({ id }) => id),
    schedules: fragment((s) => sql`${s}.document_id = ANY(${ids}) AND ${isAt(s, shown)}`),
  }
}
