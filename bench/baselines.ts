import type { Client } from 'pg'
import { v7 as uuid } from 'uuid'
import type { Context } from '@/lib/identity/access/context'
import { withConnection } from '@/lib/platform/db/connection'
import type { PostgresServer } from '@/test/postgres-server'
import { SIZES } from './on-the-instant'
import { count, ms, timed, type Report } from './report'
import { armAll, newIds, withStage, writeDrafts } from './stage'

/** How long a first publication takes, and so how late it is, when its writes start at the instant. */
export async function baselines(server: PostgresServer, report: Report): Promise<void> {
  for (const size of SIZES) {
    const took: number[] = []
    for (const setWise of [true, false]) {
      await withStage(server, async ({ databaseUrl, workspace }) => {
        const [ctx, ids] = [await workspace('baseline'), newIds(size)]
        await writeDrafts(ctx, ids, 1)
        await armAll(ctx, ids, Date.now())
        took.push(await (setWise ? publishSetWise(databaseUrl, ctx) : publishOneByOne(databaseUrl, ids)))
      })
    }
    const [setWise, oneByOne] = took.map(ms)
    report({
      work: `Baselines for ${count(size)}`,
      measured: `bare SQL ${setWise}; a transaction per page ${oneByOne}`,
    })
  }
}

/** The writes that a publication cannot do without, on the product's own tables: no lease, locks, checks or clock. */
function bareSql(where: string): string {
  return `
    WITH due AS (DELETE FROM schedules WHERE ${where} RETURNING *),
    page AS (
      SELECT due.*, v.path, v.locale_tags, v.title, v.status, l.version_id AS previous
      FROM due JOIN versions v ON v.id = due.version_id LEFT JOIN live_pages l ON l.document_id = due.document_id
    ),
    archived AS (UPDATE versions SET status = 'archived' WHERE id = ANY(ARRAY(SELECT previous FROM page))),
    published AS (UPDATE versions SET status = 'published', went_live_at = now() WHERE id = ANY(ARRAY(SELECT version_id FROM page))),
    served AS (
      INSERT INTO live_pages (document_id, workspace_id, collection_id, version_id, path, locale_tags, published_at, updated_at)
      SELECT document_id, workspace_id, collection_id, version_id, path, locale_tags, due_at, due_at FROM page
      ON CONFLICT (document_id) DO UPDATE SET version_id = excluded.version_id, path = excluded.path, updated_at = excluded.updated_at
    ),
    history AS (
      INSERT INTO deployment_pages (deployment_id, document_id, collection_id, version_id, previous_version_id, from_status, title, path)
      SELECT $2, document_id, collection_id, version_id, previous, status, title, path FROM page
    )
    INSERT INTO audit_events (workspace_id, at, action, actor_type, actor_id, actor_name, collection_ids, document_id, document_title, details)
    SELECT workspace_id, due_at, 'document.published', 'system', 'system', 'System', ARRAY[collection_id], document_id, title,
      jsonb_build_object('versionId', version_id, 'path', path)
    FROM page`
}

/** Milliseconds to publish a workspace's schedules with one statement. */
export function publishSetWise(databaseUrl: string, ctx: Context): Promise<number> {
  return timeOn(databaseUrl, (client) => client.query(bareSql('workspace_id = $1'), [ctx.workspace.id, uuid()]))
}

/** Milliseconds to publish some documents with a statement that is prepared once and committed page by page. */
function publishOneByOne(databaseUrl: string, ids: string[]): Promise<number> {
  const text = bareSql('document_id = $1')
  return timeOn(databaseUrl, async (client) => {
    for (const id of ids) await client.query({ name: 'publish', text, values: [id, uuid()] })
  })
}

function timeOn(databaseUrl: string, work: (client: Client) => Promise<unknown>): Promise<number> {
  return withConnection(databaseUrl, async (client) => {
    await client.query('SET jit = off')
    return timed(() => work(client))
  })
}
