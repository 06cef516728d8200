import { v7 as uuid } from 'uuid'
import { recordImageUses } from '@/lib/content/images/record-image-uses'
import { recordLinks } from '@/lib/content/links/record-links'
import type { Context } from '@/lib/identity/access/context'
import { recordEvents } from '@/lib/identity/audit/record'
import { batchesOfText } from '@/lib/platform/batches'
import { jsonb, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { foldCase, withoutAccents } from '@/lib/platform/searchable'
import { claimPaths } from './claim-paths'
import { lengthOf, type Content } from './content'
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
  /** The version that it was edited from. */
  parentId?: string
  /** The version that its text takes account of, where its ancestors do not say. */
  baseId?: string | null
  /** The stop on the timeline that it is saved for, if that is not the draft, which then stays current. */
  purpose?: 'correction' | 'schedule' | 'release'
  /** Added to the audit row. */
  details?: Record<string, unknown>
}

type Action = 'document.created' | 'document.updated'

/** Writes each version as a draft, with its document if that is new. It becomes current unless it has a `purpose`. */
export async function writeVersions(
  tx: Queryable,
  ctx: Context,
  action: Action,
  versions: NewVersion[],
): Promise<void> {
  for (const batch of batchesOfText(versions, ({ content }) => lengthOf(content)))
    await writeBatch(tx, ctx, action, batch)
  await claimPaths(
    tx,
    versions.map(({ collectionId, documentId, content: { path } }) => ({ collectionId, documentId, path })),
  )
}

async function writeBatch(tx: Queryable, ctx: Context, action: Action, versions: NewVersion[]): Promise<void> {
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
        "leadImage" text, "sourceId" text, "parentId" uuid, "baseId" uuid, purpose version_purpose,
        "searchText" text, "unaccentedText" text, locales jsonb, details jsonb)
    ), documents AS (
      INSERT INTO documents
        (id, workspace_id, collection_id, set_id, current_version_id, search_text, unaccented_text, created_at, edited_at)
      SELECT "documentId", ${ctx.workspace.id}::uuid, "collectionId", "setId", id, "searchText", "unaccentedText", now, now
      FROM given, utc_now() now WHERE purpose IS NULL
      ON CONFLICT (id) DO UPDATE SET set_id = excluded.set_id, current_version_id = excluded.current_version_id,
        search_text = excluded.search_text, unaccented_text = excluded.unaccented_text, edited_at = excluded.edited_at
    ), versions AS (
      INSERT INTO versions (id, document_id, number, status, path, title, byline, lead_image, source_id,
        parent_id, base_id, purpose, created_by, locale_tags)
      SELECT id, "documentId", number, 'draft', path, title, byline, "leadImage", "sourceId",
        "parentId", "baseId", coalesce(purpose, 'draft'), ${jsonb(ctx.actor)}, ARRAY(SELECT lower(jsonb_object_keys(locales)))
      FROM given
    ), locales AS (
      INSERT INTO version_locales (version_id, locale, title, summary, body, fields)
      SELECT id, key, value->>'title', value->>'summary', value->>'body', value->'fields' FROM given, jsonb_each(locales)
    )
    ${recordEvents(ctx, action, audited)}`
  await recordImageUses(tx, ctx, rows)
  await recordLinks(tx, ctx, rows)
}

/** Makes versions that have gone live the current ones of their documents, which are locked. */
export async function makeCurrent(tx: Queryable, versionIds: string[]): Promise<void> {
  if (versionIds.length === 0) return
  const versions = await tx.$queryRaw<(Searched & { id: string; documentId: string })[]>`
    SELECT id, document_id AS "documentId", path,
      (SELECT json_object_agg(locale, json_build_object('title', title)) FROM version_locales WHERE version_id = v.id) AS locales
    FROM versions v WHERE id = ANY(${uuids(versionIds)})`
  const rows = versions.map(({ id, documentId, ...searched }) => ({ id, documentId, ...searchColumns(searched) }))
  await tx.$executeRaw`
    UPDATE documents d SET current_version_id = made.id, search_text = "searchText", unaccented_text = "unaccentedText"
    FROM jsonb_to_recordset(${jsonb(rows)}) AS made(id uuid, "documentId" uuid, "searchText" text, "unaccentedText" text)
    WHERE d.id = made."documentId" AND d.id = ANY(${uuids(rows.map(({ documentId }) => documentId))})`
}

interface Searched {
  path: string
  locales: Record<string, { title: string }>
}

function searchColumns({ locales, path }: Searched): { searchText: string; unaccentedText?: string } {
  const searchText = foldCase([...Object.values(locales).map(({ title }) => title), path].join('\n'))
  const unaccentedText = withoutAccents(searchText)
  return unaccentedText === searchText ? { searchText } : { searchText, unaccentedText }
}
