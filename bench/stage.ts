import { v7 as uuid } from 'uuid'
import { toContent, type Content } from '@/lib/content/documents/content'
import { writeVersions } from '@/lib/content/documents/write-versions'
import { createCollection } from '@/lib/editing/collections/create-collection'
import { createWorkspace } from '@/lib/editing/workspaces/create-workspace'
import { prepareFirstRun } from '@/lib/editing/workspaces/prepare-first-run'
import { createWebhook } from '@/lib/events/webhooks/create-webhook'
import { principalOf } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { findCollection } from '@/lib/identity/access/find-collection'
import { batches } from '@/lib/platform/batches'
import { configSchema } from '@/lib/platform/config/config'
import { readSettings } from '@/lib/platform/config/settings'
import { withConnection } from '@/lib/platform/db/connection'
import { openDatabase } from '@/lib/platform/db/database'
import { migrate } from '@/lib/platform/db/migrate'
import { LIMITS } from '@/lib/platform/limits'
import type { Runtime } from '@/lib/platform/runtime'
import { scheduleMany } from '@/lib/publishing/schedules/schedule-many'
import type { PostgresServer } from '@/test/postgres-server'
import { ADMIN, TOKEN } from './app'
import { WEBHOOK } from './webhook'

const PAGE_BYTES = 2048
const SENTENCE =
  'The presses ran all night, and by morning **every edition** was on the [street](https://example.com). '

/** A database of its own for one scenario, which fills it through `lib` and then measures from outside. */
export interface Stage {
  databaseUrl: string
  runtime: Runtime
  /** A new workspace with the collection `news` and a webhook, as its administrator. */
  workspace: (slug: string) => Promise<Context>
}

export async function withStage(server: PostgresServer, work: (stage: Stage) => Promise<void>): Promise<void> {
  const name = `bench_${uuid().slice(-8)}`
  await withConnection(server.url(), (client) => client.query(`CREATE DATABASE ${name}`))
  const databaseUrl = server.url(name)
  await migrate(databaseUrl)
  const db = openDatabase({ url: databaseUrl, embedded: false })
  const settings = { ...readSettings({}), allowPrivateUrls: true, admin: { ...ADMIN, token: TOKEN } }
  const runtime = { db, settings, config: configSchema.parse({}) }

  async function workspace(slug: string): Promise<Context> {
    const admin = principalOf(await db.client.user.findFirstOrThrow({ where: { isSiteAdmin: true } }))
    await createWorkspace(runtime, admin, { slug, name: slug })
    await createCollection(await enterWorkspace(runtime, admin, slug), { path: 'news', name: 'News' })
    const ctx = await enterWorkspace(runtime, admin, slug)
    await createWebhook(ctx, WEBHOOK)
    return ctx
  }

  try {
    await prepareFirstRun(runtime)
    await work({ databaseUrl, runtime, workspace })
  } finally {
    await db.close()
    await withConnection(server.url(), (client) => client.query(`DROP DATABASE ${name} WITH (FORCE)`))
  }
}

/** The given version of the page at `page-{index}`, which its title names. */
export function pageContent(index: number, version: number): Content {
  const body = `## Report ${index}\n\n`.padEnd(PAGE_BYTES, SENTENCE)
  return toContent({ path: `page-${index}`, locales: { en: { title: `Report ${index}, version ${version}`, body } } })
}

export function newIds(size: number): string[] {
  return Array.from({ length: size }, () => uuid())
}

/** Writes a version of every page as a draft. Version 1 creates the documents. */
export async function writeDrafts(ctx: Context, ids: string[], version: number): Promise<void> {
  const common = { collectionId: findCollection(ctx, 'news').id, setId: null, sourceId: null, number: version }
  const action = version === 1 ? 'document.created' : 'document.updated'
  for (const batch of batches([...ids.entries()], LIMITS.batchDocuments)) {
    const where = { id: { in: batch.map(([, id]) => id) } }
    const current = await ctx.db.client.document.findMany({ where, select: { id: true, currentVersionId: true } })
    const parents = new Map(current.map(({ id, currentVersionId }) => [id, currentVersionId]))
    const versions = batch.map(([index, documentId]) => ({
      ...common,
      documentId,
      parentId: parents.get(documentId),
      content: pageContent(index, version),
    }))
    await ctx.db.transaction((tx) => writeVersions(tx, ctx, action, versions))
  }
}

/** Finishes the vacuuming and flushing that a set-up leaves behind, which would otherwise run during the measurement. */
export function settle(databaseUrl: string): Promise<void> {
  return withConnection(databaseUrl, async (client) => {
    await client.query('VACUUM ANALYZE')
    await client.query('CHECKPOINT')
  })
}

/** Arms the pages for an instant, which may be past. */
export async function armAll(ctx: Context, ids: string[], instant: number): Promise<void> {
  const publishAt = new Date(instant).toISOString()
  for (const batch of batches(ids, LIMITS.bulkIds)) {
    await scheduleMany(ctx, { ids: batch, publishAt, backdate: true, dryRun: false })
  }
}
