import { withConnection } from '@/lib/platform/db/connection'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp, type App } from './app'
import { pageContent, settle, withStage } from './stage'
import { WEBHOOK } from './webhook'

export const DATABASES = ['PostgreSQL', 'embedded'] as const

/** The production build on a new database of either kind. */
export function withAppOn(
  server: PostgresServer,
  database: (typeof DATABASES)[number],
  work: (app: App) => Promise<void>,
): Promise<void> {
  if (database === 'embedded') return withApp({}, work)
  return withStage(server, ({ databaseUrl }) => withApp({ DATABASE_URL: databaseUrl }, work))
}

/** Makes a workspace with the collection `news` and a webhook, and gives the root of its calls. */
export async function addWorkspace({ call }: App, slug: string): Promise<string> {
  const api = `/api/v1/workspaces/${slug}`
  await call('POST', '/api/v1/workspaces', { slug, name: slug })
  await call('POST', `${api}/collections`, { path: 'news', name: 'News' })
  await call('POST', `${api}/webhooks`, WEBHOOK)
  return api
}

/** Writes live pages from `page-0` on, as rows, since 100,000 would take minutes through the API. */
export async function addLivePages(app: App, slug: string, pages: number, body?: string): Promise<void> {
  await withConnection(app.databaseUrl(), async (client) => {
    await client.query(
      `WITH page AS MATERIALIZED (
        SELECT gen_random_uuid() AS id, n, 'page-' || n AS path, 'Report ' || n AS title, c.workspace_id, c.id AS collection_id,
          utc_now() - n * interval '1 min' AS at
        FROM generate_series(0, $2::int - 1) n, collections c JOIN workspaces w ON w.id = c.workspace_id WHERE w.slug = $1
      ), document AS (
        INSERT INTO documents (id, workspace_id, collection_id, current_version_id, search_text)
        SELECT id, workspace_id, collection_id, id, title FROM page
      ), version AS (
        INSERT INTO versions (id, document_id, number, status, went_live_at, path, title, locale_tags, created_by)
        SELECT id, id, 1, 'published', at, path, title, '{en}', '{}' FROM page
      ), text AS (
        INSERT INTO version_locales SELECT id, 'en', title, NULL, replace($3, 'Report 0', title), '{}' FROM page
      )
      INSERT INTO live_pages (document_id, workspace_id, collection_id, version_id, path, locale_tags, published_at, updated_at)
      SELECT id, workspace_id, collection_id, id, path, '{en}', at, at FROM page`,
      [slug, pages, body ?? pageContent(0, 1).locales.en?.body],
    )
  })
  await settle(app.databaseUrl())
}

/** Publishes a page that shows an image, and gives the image's address. */
export async function addLiveImage({ call }: App, api: string, data: Buffer): Promise<string> {
  const { url } = await call<{ url: string }>('POST', `${api}/images`, {
    collection: 'news',
    data: data.toString('base64'),
  })
  const page = { collection: 'news', ...pageContent(0, 1), path: 'pictured', leadImage: url }
  const { id, versionId } = await call<{ id: string; versionId: string }>('POST', `${api}/documents`, page)
  await call('POST', `${api}/documents/${id}/status`, { status: 'published', expectedVersionId: versionId })
  return url
}
