import { randomUUID } from 'node:crypto'
import { beforeEach } from 'vitest'
import { answerReader } from '@/app/readers/answers'
import { useDatabase } from './database'
import { runtimeOn } from './desk'

export const ORIGIN = 'https://example.com'

export interface Draft {
  collection?: string
  /** Adds a version to this document. */
  id?: string
  /** Unset: the version is published. */
  live?: false
  publishedAt?: string
  byline?: string
  leadImage?: string
  locales?: Record<string, { title?: string; summary?: string; body?: string; fields?: object }>
}

/**
 * A signed-out reader of the workspace `acme`, which each test gets empty. Pages are written as rows, so that a test
 * can choose their dates and make tens of thousands at once.
 */
export function setUpReader() {
  const database = useDatabase()

  function configure(config: unknown): void {
    const runtime = runtimeOn(database.db, { config, env: { PRESSTIME_URL: ORIGIN } })
    Object.assign(globalThis, { presstimeRuntime: Promise.resolve(runtime) })
  }

  async function addWorkspace(slug: string): Promise<void> {
    const create = ['news', 'docs'].map((path) => ({ path, name: `The ${path}` }))
    await database.db.client.workspace.create({
      data: { slug, name: 'Acme', timeZone: 'Pacific/Auckland', locales: ['en', 'fr', 'ar'], collections: { create } },
    })
  }

  const collectionAt = (path = 'news') =>
    database.db.client.collection.findFirstOrThrow({ where: { path, workspace: { slug: 'acme' } } })

  async function write(path: string, draft: Draft = {}): Promise<{ id: string; versionId: string }> {
    const { id = randomUUID(), live = true, byline, leadImage, locales = { en: {} } } = draft
    const { id: collectionId, workspaceId } = await collectionAt(draft.collection)
    const versionId = randomUUID()
    const at = new Date(draft.publishedAt ?? '2020-01-01T00:00:00Z')
    await database.db.transaction(async (tx) => {
      const [status, wentLiveAt] = live ? ['published', at] : ['draft', null]
      // One statement, because a document and its first version each refer to the other.
      await tx.$executeRaw`
        WITH document AS (
          INSERT INTO documents (id, workspace_id, collection_id, current_version_id, search_text)
          VALUES (${id}::uuid, ${workspaceId}::uuid, ${collectionId}::uuid, ${versionId}::uuid, '')
          ON CONFLICT DO NOTHING)
        INSERT INTO versions (id, document_id, number, status, went_live_at, path, title, byline, lead_image, created_by)
        SELECT ${versionId}::uuid, ${id}::uuid, count(*) + 1, ${status}::status, ${wentLiveAt}::timestamp,
          ${path}, '', ${byline ?? null}, ${leadImage ?? null}, '{}'
        FROM versions WHERE document_id = ${id}::uuid`
      for (const [locale, text] of Object.entries(locales)) {
        await tx.versionLocale.create({ data: { versionId, locale, title: path, body: '', fields: {}, ...text } })
      }
      if (!live) return
      const dates = { publishedAt: at, updatedAt: at }
      const page = {
        documentId: id,
        workspaceId,
        collectionId,
        versionId,
        path,
        localeTags: Object.keys(locales),
        ...dates,
      }
      await tx.livePage.upsert({ where: { documentId: id }, create: page, update: page })
    })
    return { id, versionId }
  }

  /** Publishes `${prefix}1` to `${prefix}${count}` in one commit. */
  async function writeMany(prefix: string, count: number): Promise<void> {
    const { id, workspaceId } = await collectionAt()
    await database.db.transaction(async (tx) => {
      // With foreign keys off, the pages need no documents. That turns off the triggers that note them too.
      await tx.$executeRaw`SET LOCAL session_replication_role = replica`
      await tx.$executeRaw`SELECT mark_sites(ARRAY[${workspaceId}::uuid], TRUE)`
      await tx.liveCount.create({ data: { collectionId: id, pages: count } })
      await tx.$executeRaw`
        WITH page AS (SELECT gen_random_uuid() AS id, ${prefix} || n AS path FROM generate_series(1, ${count}::int) n),
        version AS (
          INSERT INTO versions (id, document_id, number, status, path, title, created_by)
          SELECT id, id, 1, 'published', path, path, '{}' FROM page),
        text AS (INSERT INTO version_locales SELECT id, 'en', path, NULL, '', '{}' FROM page)
        INSERT INTO live_pages (document_id, workspace_id, collection_id, version_id, path, locale_tags, published_at, updated_at)
        SELECT id, ${workspaceId}::uuid, ${id}::uuid, id, path, '{en}', '2019-01-01', '2019-01-01' FROM page`
    })
  }

  beforeEach(async () => {
    await database.empty()
    configure({})
    await addWorkspace('acme')
  })
  return { database, configure, addWorkspace, write, writeMany }
}

/** Calls the handler that every public route has. */
export function get(address: string, headers?: HeadersInit): Promise<Response> {
  return answerReader(new Request(new URL(address, ORIGIN), { headers }))
}

export const getText = async (address: string) => (await get(address)).text()

export const getJson = async (address: string) => (await get(address)).json()

/** The paths on each page of a list, from the first page to the last. */
export async function readEveryListPage(address: string): Promise<string[][]> {
  const pages: string[][] = []
  for (let cursor: string | null = ''; cursor !== null;) {
    const list = await getJson(`${address}&cursor=${cursor}`)
    pages.push(list.items.map(({ path }: { path: string }) => path))
    cursor = list.nextCursor
  }
  return pages
}
