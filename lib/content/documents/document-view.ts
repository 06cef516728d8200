import { z } from 'zod'
import { omissionSchema } from '@/lib/content/markdown/omissions'
import { readOmissions } from '@/lib/content/markdown/read-omissions'
import { actorViewSchema } from '@/lib/identity/access/actor'
import type { Context } from '@/lib/identity/access/context'
import { collectionIdsWhereMay } from '@/lib/identity/access/permissions'
import { fragment, iso, sql, uuids, type Queryable, type Sql } from '@/lib/platform/db/sql'
import { isoSchema, namedSchema } from '@/lib/platform/schemas'
import { contentSchema } from './content'
import { noSuchDocument } from './document-state'
import { ACTIONS, RELEASE_STATES, SCHEDULE_STATES } from './pending'
import { isOverdue, isPaused, releaseState, waitsForBuild } from './schedule-progress'
import { STATUSES } from './status'
import { offeredVersion, outdatedBase, placeOf } from './timeline-sql'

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
    releases: z
      .array(
        namedSchema.extend({
          action: z.enum(ACTIONS),
          state: z.enum(RELEASE_STATES),
          publishAt: isoSchema
            .nullable()
            .describe('Null while it has no date, and for a caller who may not publish here'),
        }),
      )
      .describe('The releases that the page is in, in order of time. Empty for a caller who may only read here'),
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
  saveSuspends: z.boolean().describe('Whether saving the draft would suspend a publication or a release'),
  moveBackCancels: z.boolean().describe('Whether moving the draft back in review would cancel a schedule'),
  waitingCorrection: z
    .object({ state: z.enum(SCHEDULE_STATES), versionId: z.string().nullable() })
    .nullable()
    .describe(
      'A correction or an undo that waits for its approval or its build. Null also for a caller who may not publish here',
    ),
  correction: z
    .object({ fromVersionId: z.string(), toVersionId: z.string() })
    .nullable()
    .describe('A change to the live page that the draft may lack, such as a correction, an undo or a release'),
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

function selectDocuments(ctx: Context, ids: string[], depth: 'summary' | 'standing' | 'text', versionId?: string): Sql {
  const inSight = uuids(collectionIdsWhereMay(ctx, 'publish'))
  const pending = (kind: 'publish' | 'unpublish'): Sql => sql`(
    SELECT json_build_object('state', s.state, 'overdue', ${isOverdue('s')}, 'paused', ${isPaused('s')},
      ${`${kind}At`}::text, ${iso(sql`s.due_at`)}, 'waitsForBuild', ${waitsForBuild('s')})
    FROM schedules s WHERE s.document_id = d.id AND s.kind = ${kind}::schedule_kind AND d.collection_id = ANY(${inSight}))`
  const told = [...collectionIdsWhereMay(ctx, 'update'), ...collectionIdsWhereMay(ctx, 'publish')]
  const changes = sql`schedules s WHERE s.document_id = d.id AND d.collection_id = ANY(${uuids(told)})`
  const publication = sql`${changes} AND s.kind = 'publish'`
  const releases = sql`(
    SELECT coalesce(json_agg(json_build_object('id', r.id, 'name', r.name, 'state', ${releaseState('r')},
      'action', CASE WHEN s.version_id IS NULL THEN 'unpublish' ELSE 'publish' END,
      'publishAt', CASE WHEN d.collection_id = ANY(${inSight}) THEN ${iso(sql`s.due_at`)} END) ORDER BY ${placeOf('s')}), '[]')
    FROM (SELECT * FROM ${changes} OFFSET 0) s JOIN releases r ON r.id = s.release_id AND s.kind IS NULL)`
  const standing = sql`
    (SELECT title FROM versions WHERE id = l.version_id) AS "liveTitle",
    ${iso(sql`CASE WHEN l.version_id IS NULL THEN d.former_published_at END`)} AS "formerPublishedAt",
    (SELECT count(*) > 0 FROM ${publication}) AS scheduled,
    (SELECT s.state::text FROM ${publication}) AS "scheduledState",
    (SELECT (SELECT number FROM versions WHERE id = s.version_id) FROM ${publication} AND NOT s.pins_draft) AS "keptVersionNumber",
    (SELECT count(*) > 0 FROM ${changes} AND (s.pins_draft AND s.state <> 'needs_reconfirm') IS TRUE) AS "saveSuspends",
    (SELECT count(*) > 0 FROM ${changes} AND (s.kind IS NOT NULL AND ${offeredVersion('s')} = v.id) IS TRUE) AS "moveBackCancels",
    (SELECT json_build_object('state', state, 'versionId', version_id) FROM schedules
      WHERE document_id = d.id AND kind = 'correct'
        AND d.collection_id = ANY(${inSight})) AS "waitingCorrection",
    (SELECT json_build_object('fromVersionId', base, 'toVersionId', l.version_id)
      FROM (SELECT ${outdatedBase('d', sql`v`)} OFFSET 0) outdated(base) WHERE base IS NOT NULL AND v.id = d.current_version_id) AS correction`
  return sql`
    SELECT d.id, c.path AS collection, sets.name AS set, v.id AS "versionId", v.number AS "versionNumber", v.status::text,
      v.path, v.title, v.source_id AS "sourceId", ${iso(sql`d.created_at`)} AS "createdAt",
      ${iso(sql`d.edited_at`)} AS "editedAt", v.created_by - 'userId' AS "editedBy",
      l.version_id AS "liveVersionId", l.path AS "livePath",
      ${iso(sql`l.published_at`)} AS "publishedAt", ${iso(sql`l.updated_at`)} AS "updatedAt",
      ${pending('publish')} AS schedule, ${pending('unpublish')} AS takedown, ${releases} AS releases
      ${depth === 'summary' ? sql`` : sql`, ${standing}`} ${depth === 'text' ? sql`, ${contentColumns('v')}` : sql``}
    FROM unnest(${uuids(ids)}) WITH ORDINALITY AS wanted(id, place)
    JOIN documents d ON d.id = wanted.id
    JOIN collections c ON c.id = d.collection_id
    JOIN versions v ON v.id = ${versionId ? sql`${versionId}::uuid` : sql`d.current_version_id`}
    LEFT JOIN document_sets sets ON sets.id = d.set_id
    LEFT JOIN live_pages l ON l.document_id = d.id
    ORDER BY wanted.place`
}

/** Presents documents that the caller has already found the actor may see, in the order given. */
export function readSummaries(db: Queryable, ctx: Context, ids: string[]): Promise<DocumentSummary[]> {
  return db.$queryRaw(selectDocuments(ctx, ids, 'summary'))
}

/** Presents documents that the actor may see, with all that bears on a save but without their text. `versionId` stands in for the current version of one. */
export function readStandings(
  db: Queryable,
  ctx: Context,
  ids: string[],
  versionId?: string,
): Promise<DocumentStanding[]> {
  return withOmissions(db, ctx, selectDocuments(ctx, ids, 'standing', versionId))
}

/** Presents documents that the actor may see, with their text. */
export function readDocuments(db: Queryable, ctx: Context, ids: string[]): Promise<DocumentView[]> {
  return withOmissions(db, ctx, selectDocuments(ctx, ids, 'text'))
}

/** Presents a document that the actor may see as if one of its other versions were current. */
export async function readDocumentAt(
  db: Queryable,
  ctx: Context,
  id: string,
  versionId: string,
): Promise<DocumentView> {
  const [document] = await withOmissions<DocumentView>(db, ctx, selectDocuments(ctx, [id], 'text', versionId))
  if (!document) throw noSuchDocument()
  return document
}

async function withOmissions<Row extends DocumentStanding>(
  db: Queryable,
  ctx: Context,
  statement: Sql,
): Promise<Row[]> {
  const rows = await db.$queryRaw<Row[]>(statement)
  const omissionsOf = await readOmissions(
    db,
    ctx.workspace.id,
    rows.map(({ versionId }) => versionId),
  )
  return rows.map((row) => ({ ...row, omissions: omissionsOf(row.versionId) }))
}
