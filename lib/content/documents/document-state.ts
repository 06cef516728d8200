import { collectionJson, type Collection, type Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { fragment, iso, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { isUuid } from '@/lib/platform/schemas'
import type { Pending, ScheduleKind } from './pending'
import { isKept } from './schedule-progress'
import type { Status } from './status'
import { outdatedBase } from './timeline-sql'

/** What the rules need to know of a document: everything but its text. */
export interface DocumentState {
  id: string
  setId: string | null
  collection: Collection
  current: { id: string; number: number; status: Status; path: string; title: string; sourceId: string | null }
  live: { versionId: string; path: string } | null
  /** The live page has changed since the draft was begun, as by a correction, an undo or a release. */
  isDraftBehind: boolean
  /** The page has been unpublished before, and its earlier date is remembered. */
  hasFormerDate?: boolean
  pending: Partial<Record<ScheduleKind, Pending>>
  /** The named releases that have the document as an item, each with the version that it pins. */
  releases: { id: string; name: string; versionId: string | null }[]
}

/** What a change of status needs to know of a document, and of the version that it moves. */
export interface ReviewedVersion extends Pick<DocumentState, 'id' | 'collection'> {
  current: Pick<DocumentState['current'], 'id' | 'status' | 'path' | 'title'>
}

export function noSuchDocument(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such document, or you may not read it. It may have been deleted.')
}

/** The collections whose documents exist as far as the actor can tell. */
export function knownCollectionIds(ctx: Context): string[] {
  return [...new Set([...collectionIdsWhereMay(ctx, 'read'), ...collectionIdsWhereMay(ctx, 'publish')])]
}

/** Whether a document has one of these ids, and the actor may know of it. */
const isNamed = fragment(
  (d, ctx: Context, ids: string[]) =>
    sql`${d}.id = ANY(${uuids(ids.filter(isUuid))}) AND ${d}.collection_id = ANY(${uuids(knownCollectionIds(ctx))})`,
)

export async function findDocuments(db: Queryable, ctx: Context, ids: string[]): Promise<DocumentState[]> {
  const rows = await db.$queryRaw<{ state: string }[]>`
    SELECT json_build_object(
      'id', d.id, 'setId', d.set_id,
      'collection', ${collectionJson('c')},
      'current', json_build_object(
        'id', v.id, 'number', v.number, 'status', v.status, 'path', v.path, 'title', v.title, 'sourceId', v.source_id),
      'live', (SELECT json_build_object('versionId', version_id, 'path', path) FROM live_pages WHERE document_id = d.id),
      'isDraftBehind', ${outdatedBase('d', sql`v`)} IS NOT NULL,
      'hasFormerDate', d.former_published_at IS NOT NULL,
      'pending', (
        SELECT coalesce(json_object_agg(kind, json_build_object(
          'state', state, 'at', ${iso(sql`due_at`)}, 'kept', ${isKept('s')},
          'version', (SELECT json_build_object('id', id, 'status', status) FROM versions WHERE id = version_id))), '{}')
        FROM schedules s WHERE document_id = d.id AND (kind IS NOT NULL) IS TRUE),
      'releases', ARRAY(
        SELECT json_build_object('id', release_id, 'name', (SELECT name FROM releases WHERE id = release_id), 'versionId', version_id)
        FROM schedules WHERE document_id = d.id AND (kind IS NULL) IS TRUE ORDER BY release_id)
    )::text AS state
    FROM documents d
    JOIN collections c ON c.id = d.collection_id
    JOIN versions v ON v.id = d.current_version_id
    WHERE ${isNamed('d', ctx, ids)}`
  return rows.map(({ state }) => JSON.parse(state) as DocumentState)
}

/**
 * Locks are always taken in this order: collections, documents by id, releases by id, then path claims. The collection's shared lock
 * keeps its rules from changing. The state is read by a later statement, which sees what the lock's last holder committed.
 */
export async function lockDocuments(tx: Queryable, ctx: Context, ids: string[]): Promise<DocumentState[]> {
  const where = isNamed('d', ctx, ids)
  await tx.$executeRaw`
    SELECT FROM collections WHERE id IN (SELECT collection_id FROM documents d WHERE ${where}) ORDER BY id FOR SHARE`
  await tx.$executeRaw`SELECT FROM documents d WHERE ${where} ORDER BY d.id FOR NO KEY UPDATE`
  return findDocuments(tx, ctx, ids)
}

/** Locks documents, and refuses unless all of them exist and the actor may know of them. */
export async function lockAllDocuments(tx: Queryable, ctx: Context, ids: string[]): Promise<DocumentState[]> {
  const documents = await lockDocuments(tx, ctx, ids)
  if (documents.length < new Set(ids).size) throw noSuchDocument()
  return documents
}

export async function findDocument(db: Queryable, ctx: Context, id: string): Promise<DocumentState> {
  return only(await findDocuments(db, ctx, [id]))
}

export async function lockDocument(tx: Queryable, ctx: Context, id: string): Promise<DocumentState> {
  return only(await lockDocuments(tx, ctx, [id]))
}

function only([document]: DocumentState[]): DocumentState {
  if (!document) throw noSuchDocument()
  return document
}

export function requireCurrentVersion(document: DocumentState, expectedVersionId: string): void {
  if (document.current.id === expectedVersionId) return
  throw new Refusal('STALE_VERSION', 'This document was saved since you loaded it. Look at its newest version first.')
}

/** Refuses if the live version has changed. A correction or an undo can change it and leave the current one as it is. */
export function requireLiveVersion({ live }: DocumentState, expectedVersionId: string | null | undefined): void {
  if (expectedVersionId === undefined || expectedVersionId === (live?.versionId ?? null)) return
  throw new Refusal('STALE_VERSION', 'The live page has changed since you loaded it. Look at it again first.')
}
