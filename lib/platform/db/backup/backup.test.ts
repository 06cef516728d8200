import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { backUpTo, restoreFrom } from '@/bin/launcher/backups'
import { withDatabase } from '@/bin/launcher/database'
import { readSettings } from '@/lib/platform/config/settings'
import { withConnection } from '@/lib/platform/db/connection'
import { openDatabase } from '@/lib/platform/db/database'
import { migrate } from '@/lib/platform/db/migrate'
import { pauseAsRestored } from '@/lib/platform/db/pause-restored'
import { SYSTEM } from '@/lib/platform/system-actor'
import { getPage } from '@/lib/reading/site/find-page'
import { openHostedSite } from '@/lib/reading/site/hosted-site'
import { hasServer, useDatabase } from '@/test/database'
import { runtimeOn } from '@/test/desk'
import { blankDatabase, everyRow, execute, type EveryRow } from '@/test/every-row'
import { fillEveryTable } from '@/test/fill-every-table'
import { findPostgres } from '@/test/postgres-server'
import { sweepDue } from '@/test/sweep'
import { backUp } from './back-up'
import { restore } from './restore'

const source = useDatabase()
const folder = mkdtempSync(join(tmpdir(), 'presstime-backup-'))
const file = join(folder, 'backup.gz')
let filled: Awaited<ReturnType<typeof fillEveryTable>>
let rows: EveryRow
const MOVE = { resume: true }

beforeAll(async () => {
  filled = await fillEveryTable(source.db)
  rows = await everyRow(source.url)
  await backUp(source.url, file)
})
afterAll(async () => {
  await filled.stop()
  rmSync(folder, { recursive: true })
})

function copyWith(bytes: Buffer) {
  const copy = join(folder, randomUUID())
  writeFileSync(copy, bytes)
  return copy
}
const edited = (edit: (text: string) => string) => copyWith(gzipSync(edit(gunzipSync(readFileSync(file)).toString())))

const rulesOf = async (url: string) =>
  (
    await execute(
      url,
      `SELECT conname || pg_get_constraintdef(oid) AS rule FROM pg_constraint WHERE contype = 'f'
       UNION SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1`,
    )
  ).rows

async function expectWhole(url: string, embedded = !hasServer) {
  expect(await everyRow(url)).toEqual(rows)
  expect(await rulesOf(url)).toEqual(await rulesOf(source.url))
  const db = openDatabase({ url, embedded })
  try {
    const runtime = runtimeOn(db)
    expect(await sweepDue(runtime)).toMatchObject({ published: 1, failed: 0 })
    const page = await getPage(await openHostedSite(runtime, filled.slug), { collection: 'news', path: 'pending' })
    expect(page).toMatchObject({ body: filled.body })
  } finally {
    await db.close()
  }
}

async function expectPaused(url: string) {
  const db = openDatabase({ url, embedded: !hasServer })
  onTestFinished(db.close)
  const { client } = db
  const workspaces = await client.workspace.count()
  expect(await client.pause.findMany()).toMatchObject(Array(workspaces).fill({ cause: 'restored', pausedBy: SYSTEM }))
  expect(await client.auditEvent.count({ where: { action: 'workspace.paused' } })).toBe(workspaces)
  expect(await sweepDue(runtimeOn(db))).toEqual({ published: 0, failed: 0 })
  expect(await client.schedule.count({ where: { state: 'armed', dueAt: { lt: new Date() } } })).toBe(1)
}

test('these tests have a row in every table, so a new table must join fillEveryTable', () => {
  expect(Object.keys(rows).filter((table) => rows[table]!.length === 0)).toEqual([])
})

test('only its owner can read a backup, and one that fails leaves the last as it was', async () => {
  const [before, names] = [readFileSync(file), readdirSync(folder)]
  await expect(backUp(source.url, file, AbortSignal.abort())).rejects.toThrow(/No backup was written/)
  await expect(backUp(source.url, folder)).rejects.toThrow(/not an ordinary file/)
  expect([readFileSync(file).equals(before), readdirSync(folder)]).toEqual([true, names])
  expect(statSync(file).mode & 0o777).toBe(0o600)
})

test('a bad file is refused with its cause, nothing is loaded, and the database can be used again', async () => {
  const url = await blankDatabase()
  const whole = readFileSync(file)
  const flipped = Buffer.from(whole)
  flipped[whole.length >> 1]! ^= 1
  const refusals: [string, RegExp][] = [
    [join(folder, 'absent'), /cannot be read/],
    [copyWith(Buffer.alloc(0)), /cut short/],
    [copyWith(Buffer.from('Some text')), /not a Presstime backup/],
    [copyWith(whole.subarray(0, -4)), /cut short/],
    [copyWith(flipped), /damaged/],
    [edited((text) => text.replace(/^\{"table":"images".*\n/m, '')), /rows are missing/],
    [edited((text) => text.replace('"presstimeBackup":1', '"presstimeBackup":2')), /newer release/],
    [edited((text) => text.replace(']}\n', ',{"name":"9999_next","checksum":""}]}\n')), /newer release.*9999_next/],
    [edited((text) => text.replace('"checksum":"', '"checksum":"0')), /0001_init.*not this release's/],
    [edited((text) => text.replace('"table":"workspaces"', '"table":"other"')), /Nothing was restored.*other\.id/],
    [edited((text) => text.replace(/("table":"workspaces".*?\[\[")\w{8}/, '$1ffffffff')), /restored.*foreign key/],
  ]
  for (const [bad, cause] of refusals) await expect(restore(url, bad)).rejects.toThrow(cause)
  expect(Object.values(await everyRow(url)).flat()).toEqual([])
  await expect(restore(url, 'test/earlier-release/backup.gz')).rejects.toThrow(/older than this database/)

  await restore(url, file, MOVE)
  await expect(restore(url, file)).rejects.toThrow(/needs an empty database/)
  await expectWhole(url)
})

test('the commands take an embedded database to another, and to a server, also while it runs', async () => {
  const stop = new AbortController().signal
  const at = (name: string) => readSettings({ PRESSTIME_DATA_DIR: join(folder, name) })
  const [moved, fromOutside] = [join(folder, 'moved.gz'), join(folder, 'from-outside.gz')]
  await expect(backUpTo(at('first'), moved, stop)).rejects.toThrow(/There is no database/)
  await restoreFrom(at('first'), file, stop, MOVE)
  await backUpTo(at('first'), moved, stop)

  // The same folder with its tables dropped, since making another takes seconds.
  await withDatabase(at('first'), stop, async ({ url }) => {
    rmSync(moved)
    // It holds the one session throughout, so the backup cannot have waited for that, and must not have its change.
    await withConnection(url, async (editor) => {
      await editor.query(`BEGIN; UPDATE workspaces SET name = 'Never committed'`)
      await backUpTo(at('first'), moved, stop)
    })
    // As it looks from another container, or from outside a service that has a temporary folder of its own.
    writeFileSync(join(folder, 'first', 'owner'), join(folder, 'out-of-reach'))
    await backUpTo(at('first'), fromOutside, stop)
    expect(readdirSync(folder).filter((name) => name.endsWith('.partial'))).toEqual([])
    await execute(url, 'DROP SCHEMA public CASCADE; CREATE SCHEMA public')
    await restore(url, moved, MOVE)
    await expectWhole(url, true)
  })
  const url = await blankDatabase()
  await restore(url, fromOutside, MOVE)
  await expectWhole(url)
}, 300_000)

test.each([
  ["this release's", () => file],
  ["an earlier release's", () => 'test/earlier-release/backup.gz'],
])('%s backup is restored paused, with what was armed, and nothing goes out', async (_, backup) => {
  const url = await blankDatabase()
  await restore(url, backup())
  await execute(url, 'UPDATE webhooks SET enabled = FALSE')
  await expectPaused(url)
})

test('a restore that ends before its last migration is paused by whoever finishes it', async () => {
  const url = await blankDatabase()
  await execute(url, `${gunzipSync(readFileSync('test/earlier-release/database.sql.gz')).toString()}; RESET ALL`)
  await execute(url, 'UPDATE webhooks SET enabled = FALSE')
  await withConnection(url, pauseAsRestored)
  await migrate(url)
  await expectPaused(url)
})

describe.skipIf(!hasServer)('on a server', () => {
  test('an owner who is no superuser can restore and back up, and no webhook-id is used twice', async () => {
    const blank = await blankDatabase()
    const owner = `owner_${randomUUID().slice(0, 8)}`
    await execute(
      blank,
      `CREATE ROLE ${owner} LOGIN; ALTER DATABASE ${new URL(blank).pathname.slice(1)} OWNER TO ${owner}`,
    )
    const url = blank.replace('postgres@', `${owner}@`)
    await restore(url, file, MOVE)
    expect(await backUp(url, join(folder, 'again.gz'))).toBe(Object.values(rows).flat().length)
    await expectWhole(url)

    const next = async (of: string, sequence: string) =>
      Number((await execute(of, `SELECT nextval('${sequence}')`)).rows[0].nextval)
    expect(await next(url, 'mishaps_id_seq')).toBeGreaterThanOrEqual(await next(source.url, 'mishaps_id_seq'))
    expect(await next(url, 'audit_events_id_seq')).toBeGreaterThan(
      (await next(source.url, 'audit_events_id_seq')) + 1e9,
    )
  })

  test('a backup is one snapshot, and takes in tables that it has never heard of', async () => {
    const url = await blankDatabase()
    await restore(url, file)
    const tables = 'CREATE TABLE a_first (n int); CREATE TABLE z_last (n int)'
    await execute(
      url,
      `${tables}; INSERT INTO a_first SELECT generate_series(1, 4000); INSERT INTO z_last TABLE a_first`,
    )
    const busy = join(folder, 'busy.gz')
    let done = false
    await Promise.all([
      backUp(url, busy).finally(() => (done = true)),
      withConnection(url, async (client) => {
        while (!done) await client.query('INSERT INTO a_first VALUES (0); INSERT INTO z_last VALUES (0)')
      }),
    ])
    const target = await blankDatabase()
    await execute(target, tables)
    await restore(target, busy)
    const { a_first, z_last } = await everyRow(target)
    expect(a_first!.length).toBeGreaterThanOrEqual(4000)
    expect(z_last).toEqual(a_first)
  })

  test('pg_dump and pg_restore lose nothing either', async () => {
    const [url, dump] = [await blankDatabase(), join(folder, 'dump')]
    onTestFinished(() => rmSync(dump))
    execFileSync(join(findPostgres()!, 'pg_dump'), ['-Fc', '-f', dump, source.url])
    execFileSync(join(findPostgres()!, 'pg_restore'), ['--no-owner', '--single-transaction', '-d', url, dump])
    await expectWhole(url)
  })
})
