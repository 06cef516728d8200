import { randomUUID } from 'node:crypto'
import { createDocument, createDocuments } from '@/lib/editing/documents/create-documents'
import { getDocument } from '@/lib/editing/documents/get-document'
import { saveDocument } from '@/lib/editing/documents/save-document'
import type { Context } from '@/lib/identity/access/context'
import { configSchema } from '@/lib/platform/config/config'
import { readSettings } from '@/lib/platform/config/settings'
import { databaseNow } from '@/lib/platform/db/clock'
import type { Database } from '@/lib/platform/db/database'
import type { Runtime } from '@/lib/platform/runtime'
import { schedulePublish } from '@/lib/publishing/schedules/schedule-publish'
import { addDeskRows, newMember } from './desk-rows'

export const MINUTE = 60_000
export const HOUR = 3_600_000

export interface DeskOptions {
  /** As the operator's config module would export it. */
  config?: unknown
  env?: Record<string, string>
  slug?: string
}

export function runtimeOn(db: Database, { config = {}, env = {} }: DeskOptions = {}): Runtime {
  return { db, config: configSchema.parse(config), settings: readSettings(env) }
}

type Page = { id: string; versionId: string }

export type Desk = Awaited<ReturnType<typeof openDesk>>

/**
 * A workspace in English and German with a member in each default role, and two collections: `news`, which publishes
 * drafts, and `docs`, which publishes only what is approved.
 */
export async function openDesk(db: Database, options: DeskOptions = {}) {
  const runtime = runtimeOn(db, options)
  const { slug = `site-${randomUUID().slice(0, 8)}` } = options
  const { admin, editor, writer, viewer } = await addDeskRows(runtime, slug)

  /** A new member in a default role, or in a role of their own with these abilities. */
  async function member(name: string, abilities?: string[]): Promise<Context> {
    if (abilities) await db.client.role.create({ data: { workspaceId: admin.workspace.id, name, abilities } })
    return newMember(admin, name)
  }

  let made = 0
  const newPage = (overrides: Partial<Parameters<typeof createDocument>[1]> = {}) => {
    made += 1
    const locales = { en: { title: `Page ${made}`, body: `The text of page ${made}.` } }
    return { collection: 'news', path: `page-${made}`, locales, ...overrides }
  }
  const fromNow = async (ms: number) => new Date((await databaseNow(db.client)).getTime() + ms).toISOString()

  return {
    runtime,
    slug,
    admin,
    editor,
    writer,
    viewer,
    member,
    /** An instant this many milliseconds from the database's now. */
    fromNow,

    draft: (overrides?: Parameters<typeof newPage>[0], by = editor) => createDocument(by, newPage(overrides)),

    async drafts(count: number, overrides?: Parameters<typeof newPage>[0]) {
      const documents = Array.from({ length: count }, () => newPage(overrides))
      return (await createDocuments(editor, { documents })).items
    },

    reload: ({ id }: Pick<Page, 'id'>, by = editor) => getDocument(by, { documentId: id }),

    edit(page: Page, body = `Edited ${randomUUID()}.`, by = writer) {
      const locales = { en: { title: 'Edited', body } }
      return saveDocument(by, { documentId: page.id, expectedVersionId: page.versionId, locales })
    },

    async schedule(page: Page, publishAt?: string, by = editor) {
      publishAt ??= await fromNow(HOUR)
      return schedulePublish(by, { documentId: page.id, expectedVersionId: page.versionId, publishAt })
    },

    /** Moves the workspace's schedules, unfinished deployments and lease back, as if this much time had gone by. */
    async pass(ms: number) {
      const { id } = admin.workspace
      await db.client.$executeRaw`
        WITH gone AS (SELECT ${ms}::float8 * interval '1 ms' AS by),
        deployments AS (
          UPDATE deployments SET planned_at = planned_at - by, instant = instant - by
          FROM gone WHERE workspace_id = ${id}::uuid AND status <> 'live'
        ),
        releases AS (
          UPDATE releases SET due_at = due_at - by, not_after = not_after - by FROM gone WHERE workspace_id = ${id}::uuid
        ),
        pauses AS (UPDATE pauses SET paused_at = paused_at - by FROM gone WHERE workspace_id = ${id}::uuid),
        leases AS (UPDATE leases SET expires_at = expires_at - by FROM gone WHERE workspace_id = ${id}::uuid)
        UPDATE schedules SET due_at = due_at - by, ready_at = ready_at - by, authorized_at = authorized_at - by,
          not_after = not_after - by
        FROM gone WHERE workspace_id = ${id}::uuid`
    },

    /** A document's audit rows, oldest first. */
    audit: ({ id }: Pick<Page, 'id'>) =>
      db.client.auditEvent.findMany({ where: { documentId: id }, orderBy: { id: 'asc' } }),
  }
}
