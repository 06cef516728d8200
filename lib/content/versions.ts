import { z } from 'zod'
import type { ActorView } from '@/lib/access/actor'
import type { Context } from '@/lib/access/context'
import { pagingSchema, windowOf, type Page } from '@/lib/core/paging'
import { Refusal } from '@/lib/core/refusal'
import { idSchema, isUuid } from '@/lib/core/schemas'
import { selectPage } from '@/lib/db/select-page'
import { iso, sql, uuids, type Queryable } from '@/lib/db/sql'
import type { Content } from './content'
import { CONTENT_COLUMNS } from './document-view'
import { requireReadable } from './get-document'
import type { Status } from './status'

export interface VersionSummary {
  id: string
  number: number
  status: Status
  path: string
  title: string
  sourceId: string | null
  createdBy: ActorView
  createdAt: string
  /** Null if it has never been live. */
  wentLiveAt: string | null
}

export interface VersionView extends VersionSummary, Content {}

export const listVersionsSchema = pagingSchema.extend({ documentId: idSchema })

export const getVersionSchema = z.strictObject({ documentId: idSchema, versionId: idSchema })

const SUMMARY_COLUMNS = sql`
  v.id, v.number, v.status::text, v.path, v.title, v.source_id AS "sourceId", v.created_by - 'userId' AS "createdBy",
  ${iso(sql`v.created_at`)} AS "createdAt", ${iso(sql`v.went_live_at`)} AS "wentLiveAt"`

/** A document's history, newest first. */
export async function listVersions(
  ctx: Context,
  input: z.output<typeof listVersionsSchema>,
): Promise<Page<VersionSummary>> {
  const { client } = ctx.db
  await requireReadable(client, ctx, input.documentId)
  const from = sql`versions WHERE document_id = ${input.documentId}::uuid`
  const page = await selectPage(
    client,
    { from, at: sql`created_at`, id: sql`id`, order: 'newest first' },
    windowOf(input),
  )
  const items = await client.$queryRaw<VersionSummary[]>`
    SELECT ${SUMMARY_COLUMNS} FROM versions v WHERE v.id = ANY(${uuids(page.items)}) ORDER BY v.number DESC`
  return { ...page, items }
}

export async function getVersion(ctx: Context, input: z.output<typeof getVersionSchema>): Promise<VersionView> {
  await requireReadable(ctx.db.client, ctx, input.documentId)
  return readVersion(ctx.db.client, input.documentId, input.versionId)
}

/** A version of a document that the caller has already found the actor may see. */
export async function readVersion(db: Queryable, documentId: string, versionId: string): Promise<VersionView> {
  const [version] = await db.$queryRaw<VersionView[]>`
    SELECT ${SUMMARY_COLUMNS}, ${CONTENT_COLUMNS} FROM versions v
    WHERE v.id = ${isUuid(versionId) ? versionId : null}::uuid AND v.document_id = ${documentId}::uuid`
  if (!version) throw new Refusal('NOT_FOUND', 'This document has no such version. Choose one from its history.')
  return version
}
