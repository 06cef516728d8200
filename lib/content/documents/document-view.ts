import { z } from 'zod'
import { omissionSchema } from '@/lib/content/markdown/omissions'
import { readOmissions } from '@/lib/content/markdown/read-omissions'
import { actorViewSchema } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { fragment, iso, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { isoSchema } from '@/lib/platform/schemas'
import { contentSchema } from './content'
import { SCHEDULE_STATES } from './pending'
import { isOverdue, isPaused, waitsForBuild } from './schedule-progress'
import { STATUSES } from './status'

const progress = {
  state: z.enum(SCHEDULE_STATES),
  overdue: z.boolean(),
  paused: z.boolean(),
  waitsForBuild: z.boolean(),
}

/** A document without its text, as lists show it. */
export const documentSummarySchema = z
  .object({
    id: z.string(),
    collection: z.string().describe("The collection's path"),
    set: z.string().nullable(),
    versionId: z.string().describe('The current version, which status, path, title and sourceId describe'),
    versionNumber: z.int(),
    status: z.enum(STATUSES),
    path: z.string(),
    title: z.string(),
    sourceId: z.string().nullable(),
    createdAt: isoSchema,
    editedAt: isoSchema,
    editedBy: actorViewSchema,
    liveVersionId: z.string().nullable(),
    livePath: z.string().nullable(),
    publishedAt: isoSchema.nullable(),
    updatedAt: isoSchema.nullable().describe('When the live page last changed'),
    schedule: z
      .object({ ...progress, publishAt: isoSchema })
      .nullable()
      .describe('The pending publication. Null also for a caller who may not publish here'),
    takedown: z
      .object({ ...progress, unpublishAt: isoSchema })
      .nullable()
      .describe('The pending takedown, likewise'),
  })
  .meta({ id: 'DocumentSummary' })

export type DocumentSummary = z.output<typeof documentSummarySchema>

export const documentStandingSchema = documentSummarySchema.extend({
  formerPublishedAt: isoSchema.nullable().describe('For a page that is off the site, the date that it returns with'),
  liveTitle: z.string().nullable().describe('The title that readers see'),
  scheduled: z
    .boolean()
    .describe('Whether a publication is pending, which someone who may edit but not publish is told too'),
  scheduledState: z
    .enum(SCHEDULE_STATES)
    .nullable()
    .describe('Whether that publication is armed or waits for a person, for the same callers. Null if there is none'),
  keptVersionNumber: z
    .int()
    .nullable()
    .describe('The version that will go out whatever is saved. If it is null, a save suspends the publication'),
  waitingCorrection: z
    .object({ state: z.enum(SCHEDULE_STATES), versionId: z.string().nullable() })
    .nullable()
    .describe(
      'A correction or an undo that waits for its approval or its build. Null also for a caller who may not publish here',
    ),
  correction: z
    .object({ fromVersionId: z.string(), toVersionId: z.string() })
    .nullable()
    .describe('A correction that is live and that the current version may lack'),
  omissions: z.array(omissionSchema).describe('What readers would not get of the current version'),
})

export type DocumentStanding = z.output<typeof documentStandingSchema>

export const documentViewSchema = documentStandingSchema.extend(contentSchema.shape).meta({ id: 'Document' })

export type DocumentView = z.output<typeof documentViewSchema>

/** The columns of a `Content` that a summary lacks, for a row of `versions`. */
export const contentColumns = fragment(
  (v) => sql`
  ${v}.byline, ${v}.lead_image AS "leadImage",
  (SELECT json_object_agg(locale, json_build_object('title', title, 'summary', summary, 'body', body, 'fields', fields) ORDER BY locale)
    FROM version_locales WHERE version_id = ${v}.id) AS locales`,
)

function selectDocuments(ctx: Context, ids: string[], depth: 'summary' | 'standing' | 'text'): Sql {
  const inSight = uuids(collectionIdsWhereMay(ctx, 'publish'))
  const pending = (kind: 'publish' | 'unpublish'): Sql => sql`(
    SELECT json_build_object('state', s.state, 'overdue', ${isOverdue('s')}, 'paused', ${isPaused('s')},
      ${`${kind}At`}::text, ${iso(sql`s.due_at`)}, 'waitsForBuild', ${waitsForBuild('s')})
    FROM schedules s WHERE s.document_id = d.id AND s.kind = ${kind}::schedule_kind AND d.collection_id = ANY(${inSight}))`
  const told = [...collectionIdsWhereMay(ctx, 'update'), ...collectionIdsWhereMay(ctx, 'publish')]
  const publication = sql`schedules s WHERE s.document_id = d.id AND s.kind = 'publish' AND d.collection_id = ANY(${uuids(told)})`
  const standing = sql`
    (SELECT title FROM versions WHERE id = l.version_id) AS "liveTitle",
    ${iso(sql`CASE WHEN l.version_id IS NULL THEN d.former_published_at END`)} AS "formerPublishedAt",
    (SELECT count(*) > 0 FROM ${publication}) AS scheduled,
    (SELECT s.state::text FROM ${publication}) AS "scheduledState",
    (SELECT (SELECT number FROM versions WHERE id = s.version_id) FROM ${publication} AND s.kept) AS "keptVersionNumber",
    (SELECT json_build_object('state', state, 'versionId', version_id) FROM schedules
      WHERE document_id = d.id AND kind = 'correct'
        AND d.collection_id = ANY(${inSight})) AS "waitingCorrection",
    (SELECT json_build_object('fromVersionId', corrects_id, 'toVersionId', id)
      FROM versions WHERE id = l.version_id AND corrects_id IS NOT NULL) AS correction`
  return sql`
    SELECT d.id, c.path AS collection, sets.name AS set, v.id AS "versionId", v.number AS "versionNumber", v.status::text,
      v.path, v.title, v.source_id AS "sourceId", ${iso(sql`d.created_at`)} AS "createdAt",
      ${iso(sql`d.edited_at`)} AS "editedAt", v.created_by - 'userId' AS "editedBy",
      l.version_id AS "liveVersionId", l.path AS "livePath",
      ${iso(sql`l.published_at`)} AS "publishedAt", ${iso(sql`l.updated_at`)} AS "updatedAt",
      ${pending('publish')} AS schedule, ${pending('unpublish')} AS takedown
      ${depth === 'summary' ? sql`` : sql`, ${standing}`} ${depth === 'text' ? sql`, ${contentColumns('v')}` : sql``}
    FROM unnest(${uuids(ids)}) WITH ORDINALITY AS wanted(id, place)
    JOIN documents d ON d.id = wanted.id
    JOIN collections c ON c.id = d.collection_id
    JOIN versions v ON v.id = d.current_version_id
    LEFT JOIN document_sets sets ON sets.id = d.set_id
    LEFT JOIN live_pages l ON l.document_id = d.id
    ORDER BY wanted.place`
}

/** Presents documents that the caller has already found the actor may see, in the order given. */
export function readSummaries(db: Queryable, ctx: Context, ids: string[]): Promise<DocumentSummary[]> {
  return db.$queryRaw(selectDocuments(ctx, ids, 'summary'))
}

/** Presents documents that the actor may see, with all that bears on a save but without their text. */
export function readStandings(db: Queryable, ctx: Context, ids: string[]): Promise<DocumentStanding[]> {
  return withOmissions(db, selectDocuments(ctx, ids, 'standing'))
}

/** Presents documents that the actor may see, with their text. */
export function readDocuments(db: Queryable, ctx: Context, ids: string[]): Promise<DocumentView[]> {
  return withOmissions(db, selectDocuments(ctx, ids, 'text'))
}

async function withOmissions<Row extends DocumentStanding>(db: Queryable, statement: Sql): Promise<Row[]> {
  const rows = await db.$queryRaw<Row[]>(statement)
  const omissionsOf = await readOmissions(
    db,
    rows.map(({ versionId }) => versionId),
  )
  return rows.map((row) => ({ ...row, omissions: omissionsOf(row.versionId) }))
}
