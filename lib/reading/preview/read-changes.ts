import { z } from 'zod'
import { RELEASE_STATES } from '@/lib/content/documents/pending'
import { groupState, isPaused } from '@/lib/content/documents/schedule-progress'
import { placeOf } from '@/lib/content/documents/timeline-sql'
import { fragment, iso, sql, type Fragment, type Sql } from '@/lib/platform/db/sql'
import { isoSchema, isStorable } from '@/lib/platform/schemas'
import { versionAfter } from '@/lib/publishing/deployments/coming-pages'
import { ofDocuments } from '@/lib/publishing/schedules/schedule-sql'
import type { PageAddress } from '@/lib/reading/site/find-page'
import { queryPages } from '@/lib/reading/site/hosted-site'
import type { Preview } from './open-preview'

/** How many of one page's pending changes are told. */
const TIMELINE_LENGTH = 20

export const namedReleaseSchema = z.object({ id: z.string(), name: z.string() })

export const previewChangeSchema = z.object({
  documentId: z.string(),
  collection: z.string().describe("The collection's path"),
  path: z.string(),
  title: z.string(),
  change: z.enum(['added', 'updated', 'removed']),
  at: isoSchema.nullable().describe('Null in a release that has no date, or whose time the caller may not know'),
  state: z.enum(RELEASE_STATES).describe('Its own, or that of its release'),
  paused: z.boolean().describe('It is armed, and held by the workspace’s pause'),
  release: namedReleaseSchema.nullable(),
  shown: z.boolean().describe('Whether the preview has it'),
})

/** What a schedule would do to the site. */
export type PreviewChange = z.output<typeof previewChangeSchema>

/** Some changes, each with the version that its page has just before it. A takedown that finds no page is not among them. */
export interface ChangeSet {
  has: Fragment
  before: Fragment
}

/** The changes that `picks` picks, each of which comes after the earlier ones that `counts` picks. */
export function eachChange({ isPreviewed, versionOf }: Preview, picks: Fragment, counts: Fragment): ChangeSet {
  const before = fragment((s) => {
    const isEarlier = fragment((e) => sql`${placeOf(e)} < ${placeOf(s)} AND ${counts(e)}`)
    return versionAfter(sql`${s}.document_id`, isEarlier, versionOf)
  })
  const has = fragment(
    (s) => sql`${isPreviewed(s)} AND ${picks(s)} AND (${s}.version_id IS NOT NULL OR ${before(s)} IS NOT NULL)`,
  )
  return { has, before }
}

/** What the changes that `picks` picks do together: the last one to each page, compared with the page before them all. */
export function netChanges(preview: Preview, picks: Fragment): ChangeSet {
  const isLast = fragment(
    (s) => sql`${picks(s)} AND (NOT EXISTS (
      SELECT FROM schedules later WHERE later.document_id = ${s}.document_id
        AND (${placeOf('later')} > ${placeOf(s)} AND ${picks('later')}) IS TRUE)) IS TRUE`,
  )
  const isOther = fragment((e) => sql`${preview.goes(e)} AND (${picks(e)}) IS NOT TRUE`)
  return eachChange(preview, isLast, isOther)
}

/** Whether a change adds, updates or removes a page. */
export const changeKind = fragment(
  (s, { before }: ChangeSet) =>
    sql`CASE WHEN ${s}.version_id IS NULL THEN 'removed' WHEN ${before(s)} IS NULL THEN 'added' ELSE 'updated' END`,
)

/** The first changes of a set, in an order on the rows `s`. */
export async function readChanges(
  preview: Preview,
  set: ChangeSet,
  order: Sql,
  limit: number,
): Promise<PreviewChange[]> {
  const seesTime = preview.release?.seesTime ?? true
  const { changes } = await queryPages<{ changes: PreviewChange[] }>(
    preview,
    sql`
      SELECT coalesce(json_agg(json_build_object(
        'documentId', s.document_id, 'collection', (SELECT path FROM collections WHERE id = s.collection_id),
        'path', v.path, 'title', v.title, 'change', ${changeKind('s', set)}, 'state', ${groupState('s')},
        'at', ${seesTime ? iso(sql`s.due_at`) : sql`NULL`}, 'paused', ${seesTime ? isPaused('s') : sql`FALSE`},
        'release', (SELECT json_build_object('id', id, 'name', name) FROM releases WHERE id = s.release_id AND name IS NOT NULL),
        'shown', ${preview.isShown('s')} IS TRUE
      ) ORDER BY ${order}), '[]') AS changes
      FROM (SELECT * FROM schedules s WHERE ${set.has('s')} ORDER BY ${order} LIMIT ${limit}) s,
        LATERAL (SELECT path, title FROM versions WHERE id = coalesce(${preview.versionOf('s')}, ${set.before('s')}) LIMIT 1) v`,
  )
  return changes
}

/** How some pages differ in the preview from how they are now. */
export function changesToPages(preview: Preview, documentIds: string[]): Promise<PreviewChange[]> {
  const shown = fragment((s) => sql`${ofDocuments(documentIds)(s)} AND ${preview.isShown(s)}`)
  return readChanges(preview, netChanges(preview, shown), sql`s.due_at, s.document_id`, documentIds.length)
}

function readTimeline(preview: Preview, documentId: Sql): Promise<PreviewChange[]> {
  const ofPage = fragment((s) => sql`${s}.document_id = ${documentId}`)
  return readChanges(preview, eachChange(preview, ofPage, preview.goes), placeOf('s'), TIMELINE_LENGTH)
}

/** A document's pending changes, in any state and at any time. */
export function changesOfDocument(preview: Preview, id: string): Promise<PreviewChange[]> {
  return readTimeline(preview, sql`${id}::uuid`)
}

/** The changes that bring a page to an address or take one from it, for an address that has no page in the preview. */
export async function changesAtAddress(preview: Preview, { collection, path }: PageAddress): Promise<PreviewChange[]> {
  const collectionId = preview.collections.find((each) => each.path === collection)?.id
  if (!collectionId || !isStorable(path)) return []
  const wanted = path.normalize('NFC')
  const claimant = sql`(SELECT document_id FROM path_claims WHERE collection_id = ${collectionId}::uuid AND path = ${wanted})`
  return (await readTimeline(preview, claimant)).filter((change) => change.path === wanted)
}
