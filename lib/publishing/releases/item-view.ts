import { z } from 'zod'
import { ACTIONS } from '@/lib/content/documents/pending'
import { STATUSES, whyUnpublishable, type Status } from '@/lib/content/documents/status'
import { previousOf } from '@/lib/content/documents/timeline-sql'
import { collectionJson, type Collection, type Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { sql, uuids, type Fragment, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { pageChange } from '@/lib/publishing/deployments/deployment-sql'
import { hasOwnFailure } from '@/lib/publishing/deployments/fail-pages'
import { CORRECTION_WAITS } from '@/lib/publishing/schedules/obstacles'
import { CAUSES_OF_TIME } from '@/lib/publishing/schedules/suspend-schedules'
import { findRelease } from './find-release'
import { LINK_CODES, readLinkWarnings } from './link-warnings'
import { BLOCKING_CODES, checkedItems, type BlockingCode } from './readiness'
import { HAS_WARNING, WARNING_CODES } from './warnings'

type ProblemCode = BlockingCode | (typeof WARNING_CODES)[number]

const problemSchema = z
  .object({
    code: z.enum([...BLOCKING_CODES, ...WARNING_CODES, ...LINK_CODES]),
    blocks: z.boolean().describe('Whether it keeps the release from being armed. The others only warn'),
    message: z.string(),
  })
  .meta({ id: 'Problem' })

export type Problem = z.output<typeof problemSchema>

export const itemViewSchema = z
  .object({
    documentId: z.string(),
    branch: z.string().nullable().describe('Null for a page'),
    action: z.enum(ACTIONS),
    versionId: z.string().nullable().describe('The version that is pinned. Null for a takedown'),
    offeredVersionId: z
      .string()
      .nullable()
      .describe('The version that confirming would arm: the same, or the edit of the draft that suspended the release'),
    versionNumber: z.int().nullable().describe('Of offeredVersionId, as are status, title and path'),
    status: z.enum(STATUSES).nullable(),
    title: z.string(),
    path: z.string(),
    collection: z.string(),
    collectionName: z.string(),
    change: z.enum(['added', 'updated', 'removed', 'none']).describe('What readers would see happen to the page'),
    previousVersionId: z.string().nullable().describe('What readers have just before it. Null if they have nothing'),
    currentVersionId: z.string().nullable().describe('The draft. Null once the release has gone out'),
    ready: z.boolean().describe('Whether a split would keep it'),
    suspension: z.string().nullable().describe('Why this item has suspended the release, if it has'),
    lastError: z.string().nullable().describe('Why this item held the release back, if it did'),
    problems: z.array(problemSchema),
  })
  .meta({ id: 'ReleaseItem' })

export type ItemView = z.output<typeof itemViewSchema>

type Row = Omit<ItemView, 'problems' | 'collection' | 'collectionName'> & {
  releaseId: string
  rules: Collection
  reviewed: Status
  has: Record<ProblemCode, boolean>
}

const MESSAGES: Record<ProblemCode, (row: Row) => string> = {
  archived: () => 'This document is archived. Move it back to draft, or take it out of the release.',
  review: ({ reviewed, rules }) => whyUnpublishable(reviewed, rules) ?? '',
  path_clash: ({ path }) => `Another document uses the path "${path}". Change one of them.`,
  correction_waits: () => CORRECTION_WAITS,
  base_changed: () =>
    'What comes before this version has changed since it was written. Bring the change in, or go without it.',
  newer_draft: () => 'The page has a newer draft, which is not in this release.',
  earlier_held: () =>
    'An earlier change to the page is held. Unless that goes out first, this release will be suspended.',
  no_change: () => 'Readers will have this version already.',
  not_live: () => 'The page will not be live then, so there is nothing to unpublish.',
}

/** Presents the pending items of one release that `where` picks, by document. The caller has found that the actor may see them. */
export async function readItems(db: Queryable, ctx: Context, where: Fragment): Promise<ItemView[]> {
  const publishable = uuids(collectionIdsWhereMay(ctx, 'publish'))
  const warnings = WARNING_CODES.map((code) => sql`${code}::text, ${HAS_WARNING[code]('i')}`).reduce(
    (all, next) => sql`${all}, ${next}`,
  )
  const rows = await db.$queryRaw<Row[]>`
    SELECT i.release_id AS "releaseId", i.document_id AS "documentId", NULL AS branch, CASE WHEN i.version_id IS NULL THEN 'unpublish' ELSE 'publish' END AS action,
      i.version_id AS "versionId", i.offered_id AS "offeredVersionId", v.title, v.path,
      CASE WHEN v.id = i.offered_id THEN v.number END AS "versionNumber", CASE WHEN v.id = i.offered_id THEN v.status::text END AS status,
      CASE WHEN i.version_id IS NULL THEN CASE WHEN previous.is_live THEN 'removed' ELSE 'none' END
        WHEN NOT previous.is_live THEN 'added' WHEN previous.id = v.id THEN 'none' ELSE 'updated' END AS change,
      CASE WHEN previous.is_live THEN previous.id END AS "previousVersionId", draft.id AS "currentVersionId", i.is_ready AS ready,
      CASE WHEN i.suspension->>'cause' <> ALL(${CAUSES_OF_TIME}) THEN i.suspension->>'reason' END AS suspension,
      CASE WHEN ${hasOwnFailure('i')} AND i.collection_id = ANY(${publishable}) THEN i.last_error END AS "lastError",
      (SELECT ${collectionJson('c')} FROM collections c WHERE c.id = i.collection_id) AS rules, i.status::text AS reviewed,
      json_build_object('archived', archived, 'review', review AND NOT archived, 'path_clash', path_clash,
        'correction_waits', correction_waits, 'base_changed', base_changed,
        ${warnings}) AS has
    FROM ${checkedItems(where)} i
    CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = (SELECT current_version_id FROM documents WHERE id = i.document_id) LIMIT 1) draft
    CROSS JOIN LATERAL (
      SELECT i.previous_id AS id, i.previous_is_live AS is_live WHERE i.version_id IS NOT NULL
      UNION ALL SELECT * FROM ${previousOf('i')} of_takedown WHERE i.version_id IS NULL
    ) previous
    CROSS JOIN LATERAL (SELECT * FROM versions WHERE id = coalesce(i.offered_id, previous.id, draft.id) LIMIT 1) v
    ORDER BY i.document_id`
  const [first] = rows
  const linkWarnings = first ? await readLinkWarnings(db, ctx, await findRelease(db, ctx, first.releaseId), where) : []
  return rows.map((row) => {
    const { rules, has } = row
    const problems = [...BLOCKING_CODES, ...WARNING_CODES]
      .filter((code) => has[code])
      .map((code) => ({ code, blocks: BLOCKING_CODES.some((each) => each === code), message: MESSAGES[code](row) }))
    const ofLinks = linkWarnings
      .filter(({ documentId }) => documentId === row.documentId)
      .map((warning) => ({ ...warning, blocks: false }))
    return itemViewSchema.parse({
      ...row,
      collection: rules.path,
      collectionName: rules.name,
      problems: [...problems, ...ofLinks],
    })
  })
}

/** Presents the pages of a release's deployment that `where` picks, as the items that they were. */
export function readLiveItems(db: Queryable, where: Fragment): Promise<ItemView[]> {
  return db.$queryRaw`
    SELECT p.document_id AS "documentId", NULL AS branch, CASE WHEN p.version_id IS NULL THEN 'unpublish' ELSE 'publish' END AS action,
      p.version_id AS "versionId", p.version_id AS "offeredVersionId", v.number AS "versionNumber", v.status::text, p.title, p.path,
      c.path AS collection, c.name AS "collectionName", ${pageChange('p')} AS change, p.previous_version_id AS "previousVersionId",
      NULL AS "currentVersionId", TRUE AS ready, NULL AS suspension, NULL AS "lastError", '[]'::json AS problems
    FROM deployment_pages p JOIN collections c ON c.id = p.collection_id
    LEFT JOIN LATERAL (SELECT * FROM versions WHERE id = p.version_id LIMIT 1) v ON TRUE
    WHERE ${where('p')} ORDER BY p.document_id`
}

export async function requireItem(db: Queryable, ctx: Context, where: Fragment): Promise<ItemView> {
  const [item] = await readItems(db, ctx, where)
  if (!item) throw new Refusal('NOT_FOUND', 'This page is not in the release. It may have been taken out already.')
  return item
}
