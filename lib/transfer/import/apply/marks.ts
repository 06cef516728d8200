import { createHash } from 'node:crypto'
import { jsonb, type Queryable } from '@/lib/platform/db/sql'
import { foldCase } from '@/lib/platform/searchable'
import type { Origin, PageEntry, TextlessEntry } from '@/lib/transfer/import/entry'

/** A row's origin as it is stored, with checksums in place of its texts. */
export interface Traits extends Pick<Origin, 'format' | 'ownPath' | 'text'> {
  /** 0 if the file names none. */
  site: number
  id: number
  title: number
  date: number | null
  /** The path that its page was given. */
  path: string
}

/** What an import last took from a row. A row that still says the same is left alone, whatever has happened since. */
export interface Mark {
  documentId: string | null
  versionId: string | null
  textDigest: string | null
  intentDigest: string | null
  /** Whether that version may go out as the row says, or must wait for a person. */
  releasable: boolean
  /** Null for a row that has none, and for one that was imported before origins were kept. */
  origin: Traits | null
}

export const NO_MARK: Mark = {
  documentId: null,
  versionId: null,
  textDigest: null,
  intentDigest: null,
  releasable: false,
  origin: null,
}

interface Place {
  collection: { id: string }
  key: string
}

export function digest(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('base64url')
}

/** A title as it is compared: without regard to case, spacing, or the shape of its quotes and dashes. */
export function titleKey(title: string): string {
  return foldCase(title).replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[–—]/g, '-').replace(/\s+/g, ' ').trim()
}

/** A row that has an origin gets another key, unless it finds a mark under this one from before origins were kept. */
export function keyOf(entry: PageEntry | TextlessEntry): string {
  if (entry.kind === 'textless') return digest('row', entry.path ?? '', entry.path ? '' : titleKey(entry.title ?? ''))
  return entry.exported ? digest('export', entry.exported.documentId, entry.exported.step) : digest('page', entry.path)
}

/** A post that was scheduled in one export and is published in the next, at the same time, says the same. */
export function intentDigestOf(entry: PageEntry | TextlessEntry): string {
  const { intent } = entry
  const page = entry.kind === 'page' ? entry : undefined
  return digest(intent.to === 'draft' ? null : intent.time.at, page?.takedown?.at, page?.exported?.status)
}

/** The mark of each place, in order. */
export async function readMarks(db: Queryable, places: Place[]): Promise<(Mark | undefined)[]> {
  const rows = await db.$queryRaw<{ mark: Mark | null }[]>`
    SELECT (
      SELECT json_build_object('documentId', document_id, 'origin', origin, 'versionId', version_id,
        'textDigest', text_digest, 'intentDigest', intent_digest, 'releasable', releasable)
      FROM import_marks WHERE collection_id = (place->>0)::uuid AND key = place->>1) AS mark
    FROM jsonb_array_elements(${jsonb(places.map(({ collection, key }) => [collection.id, key]))}) WITH ORDINALITY p(place, n)
    ORDER BY n`
  return rows.map(({ mark }) => mark ?? undefined)
}

export async function writeMarks(tx: Queryable, marks: (Place & { mark: Mark })[]): Promise<void> {
  const rows = marks.map(({ collection, key, mark }) => ({ collectionId: collection.id, key, ...mark }))
  await tx.$executeRaw`
    INSERT INTO import_marks
      (collection_id, key, document_id, origin, version_id, text_digest, intent_digest, releasable, own_path)
    SELECT *, origin->>'ownPath' FROM jsonb_to_recordset(${jsonb(rows)}) AS mark("collectionId" uuid, key text, "documentId" uuid,
      origin jsonb, "versionId" uuid, "textDigest" text, "intentDigest" text, releasable boolean)
    ON CONFLICT (collection_id, key) DO UPDATE SET document_id = excluded.document_id, origin = excluded.origin,
      version_id = excluded.version_id, text_digest = excluded.text_digest, intent_digest = excluded.intent_digest,
      releasable = excluded.releasable, own_path = excluded.own_path`
}
