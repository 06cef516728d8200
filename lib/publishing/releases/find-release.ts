import { z } from 'zod'
import type { ReleaseState } from '@/lib/content/documents/pending'
import { releaseState } from '@/lib/content/documents/schedule-progress'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay, forbidIf, mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { fragment, iso, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isUuid } from '@/lib/platform/schemas'
import { quoted } from '@/lib/platform/words'
import { ofRelease } from '@/lib/publishing/schedules/schedule-sql'
import { isTimeVisible } from './release-sql'

export const releaseIdSchema = z.strictObject({ releaseId: idSchema })

const fingerprintSchema = idSchema.describe("The release's fingerprint. If it has changed since, nothing is done")

/** Names a release as the actor saw it. */
export const shownReleaseSchema = releaseIdSchema.extend({ expectedFingerprint: fingerprintSchema })

export const maybeShownReleaseSchema = releaseIdSchema.extend({ expectedFingerprint: fingerprintSchema.optional() })

export type ShownRelease = z.output<typeof maybeShownReleaseSchema>

/** What the rules need to know of a release. It is read in the same time at any size. */
export interface ReleaseFacts {
  id: string
  name: string
  state: ReleaseState
  publishAt: string | null
  /** The database has carried it out, though a built site may have yet to follow. */
  isApplied: boolean
  fingerprint: string
  /** Of all its items, whether or not the actor may see them. */
  collectionIds: string[]
}

/** A release as one actor finds it. */
export interface FoundRelease extends ReleaseFacts {
  /** The actor may know its time. */
  seesTime: boolean
}

export const releaseFactColumns = fragment(
  (r) => sql`${r}.id, ${r}.name, ${releaseState(r)} AS state, ${iso(sql`${r}.due_at`)} AS "publishAt",
    ${r}.deployment_id IS NOT NULL AS "isApplied", to_json(release_collections(${r}.id)) AS "collectionIds",
    left(encode(sha256(convert_to(concat(${r}.id, ${r}.revision), 'UTF8')), 'hex'), 16) AS fingerprint`,
)

export const foundReleaseColumns = fragment(
  (r, ctx: Context) => sql`${releaseFactColumns(r)}, ${isTimeVisible(r, ctx)} AS "seesTime"`,
)

/** The collections in which the actor sees a release's items: those that they may edit or publish in. */
export function itemCollectionIds(ctx: Context): string[] {
  return [...new Set([...collectionIdsWhereMay(ctx, 'update'), ...collectionIdsWhereMay(ctx, 'publish')])]
}

/** Whether the actor may know of a named release: they may edit or publish one of its pages or, while it is empty, any. */
export const isVisibleRelease = fragment((r, ctx: Context) => {
  const mine = itemCollectionIds(ctx)
  return sql`${r}.workspace_id = ${ctx.workspace.id}::uuid AND ${r}.name IS NOT NULL AND (
    SELECT ids && ${uuids(mine)} OR ids = '{}' AND ${mine.length > 0 || mayPublishAnywhere(ctx)} FROM release_collections(${r}.id) ids)`
})

export async function findRelease(db: Queryable, ctx: Context, id: string): Promise<FoundRelease> {
  const [release] = await db.$queryRaw<FoundRelease[]>`
    SELECT ${foundReleaseColumns('r', ctx)} FROM releases r WHERE r.id = ${isUuid(id) ? id : null}::uuid AND ${isVisibleRelease('r', ctx)}`
  if (!release) throw noSuchRelease()
  return release
}

export function noSuchRelease(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such release, or you may not see it. It may have been deleted.')
}

/** Locks a release that has yet to go out, after whichever of its documents the caller changes. */
export async function lockRelease(tx: Queryable, ctx: Context, shown: ShownRelease): Promise<ReleaseFacts> {
  const id = isUuid(shown.releaseId) ? shown.releaseId : null
  await tx.$executeRaw`SELECT FROM releases WHERE id = ${id}::uuid AND workspace_id = ${ctx.workspace.id}::uuid FOR NO KEY UPDATE`
  const release = await findRelease(tx, ctx, shown.releaseId)
  if (release.isApplied) throw new Refusal('INVALID_TRANSITION', hasGoneOut(release))
  return release
}

/** Locks a release for an actor who may publish all of it, provided that it is as they saw it. */
export async function lockOwnRelease(tx: Queryable, ctx: Context, shown: ShownRelease): Promise<ReleaseFacts> {
  const release = await lockRelease(tx, ctx, shown)
  forbidIf(whyNotOwnRelease(ctx, release))
  if ((shown.expectedFingerprint ?? release.fingerprint) !== release.fingerprint) throw changedMeanwhile(release)
  return release
}

/** Locks a release as `lockOwnRelease` does, with all of its documents and their collections. */
export async function lockWholeRelease(tx: Queryable, ctx: Context, shown: ShownRelease): Promise<ReleaseFacts> {
  // Checked before the locks, so that a stranger takes none, and again under them.
  const seen = await findRelease(tx, ctx, shown.releaseId)
  forbidIf(whyNotOwnRelease(ctx, seen))
  await tx.$executeRaw`SELECT FROM collections WHERE id = ANY(${uuids(seen.collectionIds)}) ORDER BY id FOR SHARE`
  await tx.$executeRaw`
    SELECT FROM documents WHERE id = ANY(ARRAY(SELECT document_id FROM schedules s WHERE ${ofRelease(seen.id)('s')}))
    ORDER BY id FOR NO KEY UPDATE`
  // An item that joined meanwhile is not locked, but has changed the fingerprint.
  return lockOwnRelease(tx, ctx, { ...shown, expectedFingerprint: shown.expectedFingerprint ?? seen.fingerprint })
}

export function hasGoneOut({ name }: Pick<ReleaseFacts, 'name'>): string {
  return `${quoted(name)} has gone out, and can no longer be changed. Undo it, or make a new release.`
}

/** Why the actor may not act on a release. Null if they may publish every item. */
export function whyNotOwnRelease(ctx: Context, { collectionIds }: Pick<ReleaseFacts, 'collectionIds'>): string | null {
  const mine = collectionIdsWhereMay(ctx, 'publish')
  return mayPublishAnywhere(ctx) && collectionIds.every((id) => mine.includes(id))
    ? null
    : 'Only someone who may publish all of its pages can do that to a release.'
}

function changedMeanwhile({ name }: ReleaseFacts): Refusal {
  return new Refusal('CONFLICT', `${quoted(name)} has changed since you looked at it. Check what it holds now.`)
}
