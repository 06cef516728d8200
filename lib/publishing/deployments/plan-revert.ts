import { z } from 'zod'
import { usesPath } from '@/lib/content/documents/claim-paths'
import type { DocumentState, findDocuments } from '@/lib/content/documents/document-state'
import { whyUnpublishable } from '@/lib/content/documents/status'
import type { Context } from '@/lib/identity/access/context'
import { PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { ifGiven, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { CORRECTION_WAITS } from '@/lib/publishing/schedules/obstacles'
import { isTakedownDue } from './due-takedowns'

export const revertItemSchema = z
  .object({
    documentId: z.string(),
    title: z.string(),
    path: z.string(),
    outcome: z.enum(['restored', 'removed', 'skipped']),
    reason: z.string().optional().describe('Why it is left alone'),
    versionId: z.string().nullable().describe('What was live before the deployment. Null if the page was not'),
    replacedVersionId: z.string().nullable().describe('What the deployment put live. Null if it took the page down'),
    schedule: z
      .enum(['suspended', 'cancelled'])
      .optional()
      .describe('What becomes of a schedule that the page has, or of a release that it is in'),
  })
  .meta({ id: 'RevertItem' })

export type RevertItem = z.output<typeof revertItemSchema>

/** A page of a deployment, with what undoing it would do. */
export interface RevertStep extends RevertItem {
  collectionId: string
  needsApproval: boolean
  /** The path that the page goes back to, if the live page does not hold that now. */
  formerPath: string | null
}

type Row = Pick<RevertStep, 'documentId' | 'collectionId' | 'title' | 'path' | 'versionId' | 'replacedVersionId'> & {
  formerPath: string | null
  isPathTaken: boolean
  wasLiveSince: boolean
  isTakedownDue: boolean
}

/** Decides each page of a deployment, in the order to lock them in. `read` finds their documents, or locks them. */
export async function planRevert(
  db: Queryable,
  ctx: Context,
  deploymentId: string,
  read: typeof findDocuments,
): Promise<RevertStep[]> {
  const steps: RevertStep[] = []
  for (;;) {
    const after = ifGiven(steps.at(-1), ({ documentId }) => sql`document_id > ${documentId}::uuid`)
    const batch = await db.$queryRaw<{ id: string }[]>`
      SELECT document_id AS id FROM deployment_pages
      WHERE deployment_id = ${deploymentId}::uuid AND ${after} AND collection_id = ANY(${uuids(ctx.collections.map(({ id }) => id))})
      ORDER BY document_id LIMIT ${PAGES_PER_STATEMENT}`
    if (batch.length === 0) return steps
    const ids = batch.map(({ id }) => id)
    const documents = new Map((await read(db, ctx, ids)).map((each) => [each.id, each]))
    for (const row of await readRows(db, deploymentId, ids)) steps.push(stepFor(row, documents.get(row.documentId)))
  }
}

function readRows(db: Queryable, deploymentId: string, documentIds: string[]): Promise<Row[]> {
  return db.$queryRaw`
    SELECT p.document_id AS "documentId", p.collection_id AS "collectionId", p.title, p.path,
      p.previous_version_id AS "versionId", p.version_id AS "replacedVersionId", v.path AS "formerPath",
      (SELECT count(*) > 0 FROM path_claims c WHERE c.collection_id = p.collection_id AND c.path = v.path
        AND c.document_id <> p.document_id AND ${usesPath(sql`c.document_id`, sql`c.path`)}) AS "isPathTaken",
      p.version_id IS NULL
        AND (SELECT count(*) > 0 FROM versions WHERE document_id = p.document_id AND went_live_at > v.went_live_at) AS "wasLiveSince",
      ${isTakedownDue('p', sql`(SELECT utc_now())`)} AS "isTakedownDue"
    FROM deployment_pages p LEFT JOIN LATERAL (SELECT * FROM versions WHERE id = p.previous_version_id LIMIT 1) v ON TRUE
    WHERE p.deployment_id = ${deploymentId}::uuid AND p.document_id = ANY(${uuids(documentIds)})
    ORDER BY p.document_id`
}

function stepFor(row: Row, document: DocumentState | undefined): RevertStep {
  const { documentId, collectionId, title, path, versionId, replacedVersionId } = row
  const page = { documentId, collectionId, title, path, versionId, replacedVersionId }
  const reason = document ? whyLeftAlone(row, document) : 'It has been deleted.'
  if (reason || !document)
    return { ...page, outcome: 'skipped', reason: reason ?? undefined, needsApproval: false, formerPath: null }

  const { collection, live, pending, releases } = document
  const cancels = versionId ? pending.publish?.version?.id === versionId : Boolean(pending.publish ?? pending.unpublish)
  return {
    ...page,
    outcome: versionId ? 'restored' : 'removed',
    schedule: cancels ? 'cancelled' : pending.publish || releases.length > 0 ? 'suspended' : undefined,
    needsApproval: collection.requireSecondApprover,
    formerPath: row.formerPath === live?.path ? null : row.formerPath,
  }
}

/** Why an undo skips a page. A newer draft is no reason, since readers do not have it and it stays current. */
function whyLeftAlone(row: Row, { collection, current, live, pending }: DocumentState): string | null {
  const liveId = live?.versionId ?? null
  if (liveId === row.versionId) return 'It is already as it was before.'
  if (liveId !== row.replacedVersionId || row.wasLiveSince) {
    return live || row.wasLiveSince ? 'Another version has gone live since.' : 'It has been unpublished since.'
  }
  if (pending.correct) return CORRECTION_WAITS
  if (!row.versionId) return null
  if (row.isTakedownDue) return 'It is due to be unpublished.'
  if (row.isPathTaken) return `Another document has taken the path "${row.formerPath}" since.`
  return whyUnpublishable(current.status === 'archived' ? 'archived' : 'approved', collection)
}
