import { z } from 'zod'
import type { DocumentState } from '@/lib/content/documents/document-state'
import { isUndo } from '@/lib/content/documents/schedule-progress'
import {
  baseOf,
  lastLiveVersion,
  offeredBase,
  offeredVersion,
  placeOf,
  previousOf,
} from '@/lib/content/documents/timeline-sql'
import type { NewVersion } from '@/lib/content/documents/write-versions'
import type { Context } from '@/lib/identity/access/context'
import { may, requireMay } from '@/lib/identity/access/permissions'
import { fragment, queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { quoted } from '@/lib/platform/words'
import {
  findRelease,
  itemCollectionIds,
  type lockRelease,
  type ReleaseFacts,
} from '@/lib/publishing/releases/find-release'
import { ofItem } from '@/lib/publishing/releases/write-items'
import { noSchedule } from '@/lib/publishing/schedules/get-schedule'
import { ofKind } from '@/lib/publishing/schedules/schedule-sql'

/** The fields that name a stop on a page's timeline. With neither, it is the draft. */
export const stopFields = {
  release: idSchema
    .optional()
    .describe(
      "A release's id, for its version of the page. A page that is not in it reads as the version that it would start from",
    ),
  schedule: z
    .enum(['publish', 'correct'])
    .optional()
    .describe('For the version that the page’s own publication keeps, or that a waiting correction has'),
}

export type StopName = z.output<z.ZodObject<typeof stopFields>>

/** A place on a page's timeline that can be read and edited. */
export interface Stop {
  versionId: string
  /** The last version to be up before it, and the one that its text takes account of. */
  previousId: string | null
  baseId: string | null
  hasChangedBase: boolean
  /** The schedule that a save here changes. Null for the draft, and for a page that is not in the release yet. */
  targetId: string | null
  release: ReleaseFacts | null
  /** The release takes the page down, so `versionId` is only what it would unpublish. */
  removes: boolean
  purpose: NewVersion['purpose']
}

export const UNDO_IS_FIXED = 'An undo puts an earlier version back as it was. Cancel it to make another change.'

type Row = Pick<Stop, 'versionId' | 'previousId' | 'baseId' | 'targetId' | 'removes'>

/** Finds a stop of a document that the actor may read. For a change, the document is locked and `lock` is `lockRelease`. */
export async function findStop(
  db: Queryable,
  ctx: Context,
  document: DocumentState,
  { release: releaseId, schedule }: StopName,
  lock?: typeof lockRelease,
): Promise<Stop> {
  if (releaseId && schedule) throw new Refusal('VALIDATION', 'Give release or schedule, not both.')
  if (releaseId) {
    const release = await (lock ? lock(db, ctx, { releaseId }) : findRelease(db, ctx, releaseId))
    requireSeesPending(ctx, document)
    return withBase(await readReleaseStop(db, document, release), { release, purpose: 'release' })
  }
  if (schedule) {
    if (schedule === 'correct' || !may(ctx, 'update', document.collection))
      requireMay(ctx, 'publish', document.collection)
    const own = document.pending[schedule]
    if (!own?.version) throw noSchedule(document, schedule)
    if (schedule === 'correct' || own.kept) {
      const row = await queryOne<Row & { isUndo: boolean }>(
        db,
        sql`SELECT ${stopColumns('s')}, ${isUndo('s')} AS "isUndo" FROM schedules s WHERE ${ofKind(schedule, [document])('s')}`,
      )
      if (lock && row.isUndo) throw new Refusal('INVALID_TRANSITION', UNDO_IS_FIXED)
      return withBase(row, { release: null, purpose: schedule === 'correct' ? 'correction' : 'schedule' })
    }
  }
  return findDraftStop(db, document)
}

/** Refuses someone who may only read a document, and so may not know what is pending for it. */
export function requireSeesPending(ctx: Context, { collection }: DocumentState): void {
  if (!itemCollectionIds(ctx).includes(collection.id)) requireMay(ctx, 'update', collection)
}

const stopColumns = fragment(
  (s) => sql`${offeredVersion(s)} AS "versionId", ${s}.previous_id AS "previousId", ${offeredBase(s)} AS "baseId",
    ${s}.target_id AS "targetId", FALSE AS removes`,
)

function withBase(row: Row, rest: Pick<Stop, 'release' | 'purpose'>): Stop {
  const { versionId, previousId, baseId, targetId, removes } = row
  const hasChangedBase = versionId !== previousId && baseId !== previousId
  return { versionId, previousId, baseId, targetId, removes, hasChangedBase, ...rest }
}

/** A page that a release does not publish starts from the version before the release or, if it has none, from its draft. */
async function readReleaseStop(db: Queryable, { id, current }: DocumentState, release: ReleaseFacts): Promise<Row> {
  const [item] = await db.$queryRaw<Row[]>`
    SELECT ${stopColumns('s')} FROM schedules s WHERE ${ofItem(release.id, id)('s')} AND version_id IS NOT NULL`
  if (item) return item
  return queryOne(
    db,
    sql`
      SELECT coalesce((SELECT version_id FROM deployment_pages WHERE deployment_id = change.deployment_id AND document_id = change.document_id),
          previous.id, ${current.id}::uuid) AS "versionId",
        previous.id AS "previousId", previous.id AS "baseId", NULL AS "targetId", change.target_id IS NOT NULL AS removes
      FROM (
        SELECT ${id}::uuid AS document_id, (SELECT target_id FROM schedules s WHERE ${ofItem(release.id, id)('s')}) AS target_id,
          ${current.id}::uuid AS version_id, 'release'::schedule_group AS group_type, id AS release_id, due_at, deployment_id
        FROM releases WHERE id = ${release.id}::uuid
      ) change, LATERAL ${previousOf('change')} previous`,
  )
}

/**
 * The draft stands where the first schedule that pins it does, and otherwise after all else. `previousId` compares it
 * with another version than the one before it there.
 */
export async function findDraftStop(db: Queryable, { id, current }: DocumentState, previousId?: string): Promise<Stop> {
  const row = await queryOne<Row>(
    db,
    sql`
      SELECT v.id AS "versionId", previous.id AS "previousId", NULL AS "targetId", FALSE AS removes,
        CASE WHEN v.id = ${lastLiveVersion('d')} THEN previous.id ELSE ${baseOf('v', sql`previous.id`, sql`pin.target_id`)} END AS "baseId"
      FROM documents d JOIN versions v ON v.id = ${current.id}::uuid
      LEFT JOIN LATERAL (
        SELECT * FROM schedules s WHERE document_id = d.id AND (pins_draft OR version_id = v.id) ORDER BY ${placeOf('s')} LIMIT 1
      ) pin ON TRUE
      CROSS JOIN LATERAL (
        SELECT coalesce(${previousId ?? null}::uuid, CASE WHEN pin.target_id IS NOT NULL THEN pin.previous_id ELSE coalesce(
          (SELECT version_id FROM schedules s WHERE document_id = d.id AND version_id IS NOT NULL ORDER BY ${placeOf('s')} DESC LIMIT 1),
          ${lastLiveVersion('d')}) END) AS id
      ) previous
      WHERE d.id = ${id}::uuid`,
  )
  return withBase(row, { release: null, purpose: undefined })
}

export function requireStopVersion(stop: Stop, expectedVersionId: string): void {
  if (stop.versionId === expectedVersionId) return
  const what = stop.release ? `This page has changed in ${quoted(stop.release.name)}` : 'This document was saved'
  throw new Refusal('STALE_VERSION', `${what} since you loaded it. Look at its newest version first.`)
}

export function takesPageDown({ name }: ReleaseFacts): string {
  return `${quoted(name)} takes this page down. Take the page out of it first.`
}

/** Refuses a save at a stop that has another version than the actor saw, or that takes the page down. */
export function requireSavable(stop: Stop, expectedVersionId: string): void {
  requireStopVersion(stop, expectedVersionId)
  if (stop.release && stop.removes) throw new Refusal('INVALID_TRANSITION', takesPageDown(stop.release))
}
