import { beforeEach, expect } from 'vitest'
import type { Status } from '@/lib/content/documents/status'
import { changeStatus } from '@/lib/editing/documents/change-status'
import type { Context } from '@/lib/identity/access/context'
import type { AuditAction } from '@/lib/identity/audit/actions'
import type { Page, Paging } from '@/lib/platform/paging'
import type { ErrorCode } from '@/lib/platform/refusal'
import { confirmSchedule } from '@/lib/publishing/schedules/confirm-schedule'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { findPageRef } from '@/lib/reading/site/find-page'
import { readPage } from '@/lib/reading/site/read-pages'
import { openHostedSite } from '@/lib/reading/site/hosted-site'
import { useDatabase } from './database'
import { HOUR, openDesk, runtimeOn, type Desk } from './desk'
import { sweepDue } from './sweep'

type Seen = { id: string; versionId: string }

/** Names a document and the version of it that the caller saw. */
export const seen = ({ id, versionId }: Seen) => ({ documentId: id, expectedVersionId: versionId })

export type RulesDesk = ReturnType<typeof withChecks>

/** Gives each test of the file an empty database with one desk on it. Read it inside tests. */
export function useDesk(): RulesDesk & { url: string } {
  const database = useDatabase()
  const desk = {} as RulesDesk & { url: string }
  beforeEach(async () => {
    await database.empty()
    Object.assign(desk, withChecks(await openDesk(database.db)), { url: database.url })
  })
  return desk
}

export function withChecks(desk: Desk) {
  const { db } = desk.runtime

  const move = (page: Seen, status: Status, by = desk.editor) => changeStatus(by, { ...seen(page), status })

  async function everyRow() {
    const tables = ['collections', 'documents', 'document_sets', 'versions', 'version_locales', 'path_claims']
      .concat(
        'live_pages',
        'schedules',
        'releases',
        'deployments',
        'deployment_counts',
        'deployment_pages',
        'audit_events',
        'pauses',
      )
      .map((table) => `SELECT '${table} ' || t::text AS row FROM ${table} t`)
    return db.client.$queryRawUnsafe(`${tables.join(' UNION ALL ')} ORDER BY 1`)
  }

  async function expectNoChange(work: () => Promise<unknown>) {
    const before = await everyRow()
    await work()
    expect(await everyRow()).toEqual(before)
  }

  return {
    ...desk,
    db,
    move,
    expectNoChange,
    publish: (page: Seen, by = desk.editor) => move(page, 'published', by),
    confirm: (page: Seen, by = desk.editor) => confirmSchedule(by, seen(page)),
    scheduleOf: ({ id }: { id: string }) => getSchedule(desk.editor, { documentId: id }),

    /** An actor's context on a server with this config module. */
    configured: (config: unknown, ctx = desk.editor): Context => ({ ...ctx, ...runtimeOn(db, { config }) }),

    /** Lets the default schedule's hour go by, and sweeps. */
    async sweepLater(runtime = desk.runtime) {
      await desk.pass(HOUR + 1_000)
      return sweepDue(runtime)
    },

    /** What a signed-out reader gets. */
    async served({ collection, path }: { collection: string; path: string }, locale?: string) {
      const site = await openHostedSite(desk.runtime, desk.slug)
      const ref = await findPageRef(site, { collection, path })
      return ref && readPage(site, ref, locale)
    },

    actions: async (page: { id: string }) => (await desk.audit(page)).map(({ action }) => action),

    /** Expects a refusal that leaves every row as it was. */
    expectRefusal: (work: () => Promise<unknown>, code: ErrorCode, message = /./) =>
      expectNoChange(() => expect(work()).rejects.toMatchObject({ code, message: expect.stringMatching(message) })),

    /** Runs `work` while the database refuses to commit any transaction that records `action`. */
    async whileCommitFails(action: AuditAction, work: () => Promise<unknown>) {
      await db.client.$executeRawUnsafe(`
        CREATE CONSTRAINT TRIGGER failing AFTER INSERT ON audit_events INITIALLY DEFERRED
        FOR EACH ROW WHEN (NEW.action = '${action}') EXECUTE FUNCTION refuse_update()`)
      try {
        await work()
      } finally {
        await db.client.$executeRaw`DROP TRIGGER failing ON audit_events`
      }
    },
  }
}

/** Reads a list two items at a time, and checks that every page gives the same total. */
export async function readInPairs<Item>(list: (paging: Paging) => Promise<Page<Item>>): Promise<Item[]> {
  const pages = [await list({ limit: 2 })]
  for (let cursor = pages[0]!.nextCursor; cursor; cursor = pages.at(-1)!.nextCursor) {
    pages.push(await list({ limit: 2, cursor }))
  }
  const items = pages.flatMap((page) => page.items)
  expect(pages.map(({ total }) => total)).toEqual(Array(Math.ceil(items.length / 2)).fill(items.length))
  return items
}
