import { hash } from 'node:crypto'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { foldCase } from '@/lib/platform/searchable'
import type { Origin, PageEntry, TextlessEntry } from '@/lib/transfer/import/entry'

/** A row's origin as it is stored, with checksums in place of its texts. */
export interface StoredOrigin extends Pick<Origin, 'format' | 'ownPath' | 'text'> {
  /** 0 if the file names no site. */
  site: number
  id: number
  title: number
  date: number | null
  /** The path that the row's page was given. */
  path: string
}

/**
 * What an import last took from a row, stored in `import_marks`. A row that still says the same is left alone, whatever
 * has happened to its page since.
 */
export interface ImportRecord {
  documentId: string | null
  versionId: string | null
  textDigest: string | null
  intentDigest: string | null
  /** Whether that version may go live as the row says, or must wait for a person. */
  mayGoLive: boolean
  /** Null for a row that has no origin, and for one that was imported before origins were stored. */
  origin: StoredOrigin | null
}

/** What a calendar's row said when its deliverable was made or last updated. */
export interface CalendarRow {
  title: string
  slug: string | null
  /** Null for a cancelled row that gives no day. */
  day: string | null
  documentId: string | null
  row: number
  /** A checksum of the file's name. */
  file: number
}

/** A deliverable that an import made, as it now stands. */
export interface ImportedDeliverable {
  id: string
  title: string
  day: string
  documentId: string | null
  collection: string | null
  /** The collection that its calendar was imported into. */
  collectionId: string
  key: string
  /** Null if the deliverable was made before rows were stored. `key` is then the `deliverableKeyOf` its row. */
  from: CalendarRow | null
}

export const EMPTY_RECORD: ImportRecord = {
  documentId: null,
  versionId: null,
  textDigest: null,
  intentDigest: null,
  mayGoLive: false,
  origin: null,
}

interface RecordKey {
  collection: { id: string }
  key: string
}

export function digest(...values: unknown[]): string {
  return hash('sha256', JSON.stringify(values), 'base64url')
}

/** A title as it is compared: without regard to case, spacing, or the shape of its quotes and dashes. */
export function titleKey(title: string): string {
  return foldCase(title).replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[–—]/g, '-').replace(/\s+/g, ' ').trim()
}

/**
 * The key of a row's record. `recogniseRows` replaces it for a row that has an origin, unless a record from before
 * origins were stored has this key.
 */
export function recordKeyOf(entry: PageEntry | TextlessEntry): string {
  if (entry.kind === 'textless') return digest('row', entry.path ?? '', entry.path ? '' : titleKey(entry.title ?? ''))
  return entry.exported ? digest('export', entry.exported.documentId, entry.exported.step) : digest('page', entry.path)
}

/**
 * A digest of what a row asks for. It stays the same when a post that was scheduled in one export is published, at that
 * time, in the next.
 */
export function intentDigestOf(entry: PageEntry | TextlessEntry): string {
  const { intent } = entry
  const page = entry.kind === 'page' ? entry : undefined
  return digest(intent.to === 'draft' ? null : intent.time.at, page?.takedown?.at, page?.exported?.status)
}

/** The record under each key, in order. */
export async function readImportRecords(db: Queryable, keys: RecordKey[]): Promise<(ImportRecord | undefined)[]> {
  const rows = await db.$queryRaw<{ record: ImportRecord | null }[]>`
    SELECT (
      SELECT json_build_object('documentId', document_id, 'origin', origin, 'versionId', version_id,
        'textDigest', text_digest, 'intentDigest', intent_digest, 'mayGoLive', releasable)
      FROM import_marks WHERE collection_id = (place->>0)::uuid AND key = place->>1) AS record
    FROM jsonb_array_elements(${jsonb(keys.map(({ collection, key }) => [collection.id, key]))}) WITH ORDINALITY p(place, n)
    ORDER BY n`
  return rows.map(({ record }) => record ?? undefined)
}

export async function writeImportRecords(
  tx: Queryable,
  records: (RecordKey & { record: ImportRecord })[],
): Promise<void> {
  const rows = records.map(({ collection, key, record }) => ({ collectionId: collection.id, key, ...record }))
  await tx.$executeRaw`
    INSERT INTO import_marks
      (collection_id, key, document_id, origin, version_id, text_digest, intent_digest, releasable, own_path)
    SELECT *, origin->>'ownPath' FROM jsonb_to_recordset(${jsonb(rows)}) AS given("collectionId" uuid, key text, "documentId" uuid,
      origin jsonb, "versionId" uuid, "textDigest" text, "intentDigest" text, "mayGoLive" boolean)
    ON CONFLICT (collection_id, key) DO UPDATE SET document_id = excluded.document_id, origin = excluded.origin,
      version_id = excluded.version_id, text_digest = excluded.text_digest, intent_digest = excluded.intent_digest,
      releasable = excluded.releasable, own_path = excluded.own_path`
}
