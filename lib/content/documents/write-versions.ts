import { v7 as uuid } from 'uuid'
import { recordImageUses } from '@/lib/content/images/record-image-uses'
import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { jsonb, sql, type Queryable } from '@/lib/platform/db/sql'
import { foldCase, withoutAccents } from '@/lib/platform/searchable'
import { claimPaths } from './claim-paths'
import type { Content } from './content'
import { firstLocale } from './locales'

export interface NewVersion {
  /** A new id is made unless one is given. */
  id?: string
  documentId: string
  collectionId: string
  setId: string | null
  number: number
  content: Content
  sourceId: string | null
  /** The version that this one corrects, if there is a newer draft, which stays current. */
  correctsId?: string
  /** Added to the audit row. */
  details?: Record<string, unknown>
}

/** Writes each version as a draft, with its document if that is new. It becomes current unless it has a `correctsId`. */
export async function writeVersions(
  tx: Queryable,
  ctx: Context,
  action: 'document.created' | 'document.updated',
  versions: NewVersion[],
): Promise<void> {
  const rows = versions.map(({ content, details = {}, ...version }) => ({
    ...version,
    ...content,
    id: version.id ?? uuid(),
    title: content.locales[firstLocale(ctx, content)]?.title,
    ...searchColumns(content),
    details,
  }))
  const audited = sql`
    SELECT ARRAY["collectionId"], "documentId", title,
      details || jsonb_build_object('versionId', id, 'number', number, 'path', path)
    FROM given`

  await tx.$executeRaw`
    WITH given AS (
      SELECT * FROM jsonb_to_recordset(${jsonb(rows)}) AS given(
        id uuid, "documentId" uuid, "collectionId" uuid, "setId" uuid, number int, path text, title text, byline text,
        "leadImage" text, "sourceId" text, "correctsId" uuid, "searchText" text, "unaccentedText" text,
        locales jsonb, details jsonb)
    ), documents AS (
      INSERT INTO documents
        (id, workspace_id, collection_id, set_id, current_version_id, search_text, unaccented_text, created_at, edited_at)
      SELECT "documentId", ${ctx.workspace.id}::uuid, "collectionId", "setId", id, "searchText", "unaccentedText", now, now
      FROM given, utc_now() now WHERE "correctsId" IS NULL
      ON CONFLICT (id) DO UPDATE SET set_id = excluded.set_id, current_version_id = excluded.current_version_id,
        search_text = excluded.search_text, unaccented_text = excluded.unaccented_text, edited_at = excluded.edited_at
    ), versions AS (
      INSERT INTO versions (id, document_id, number, status, path, title, byline, lead_image, source_id, corrects_id, created_by, locale_tags)
      SELECT id, "documentId", number, 'draft', path, title, byline, "leadImage", "sourceId", "correctsId", ${jsonb(ctx.actor)},
        ARRAY(SELECT lower(jsonb_object_keys(locales)))
      FROM given
    ), locales AS (
      INSERT INTO version_locales (version_id, locale, title, summary, body, fields)
      SELECT id, key, value->>'title', value->>'summary', value->>'body', value->'fields' FROM given, jsonb_each(locales)
    )
    ${recordEvents(ctx, action, audited)}`
  await recordImageUses(tx, ctx, rows)
  await claimPaths(
    tx,
    rows.map(({ collectionId, documentId, path }) => ({ collectionId, documentId, path })),
  )
}

function searchColumns({ locales, path }: Content): { searchText: string; unaccentedText?: string } {
  const searchText = foldCase([...Object.values(locales).map(({ title }) => title), path].join('\n'))
  const unaccentedText = withoutAccents(searchText)
  return unaccentedText === searchText ? { searchText } : { searchText, unaccentedText }
}
