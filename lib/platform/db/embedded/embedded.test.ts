import { mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { acquireLease } from '@/cron/lease'
import { maintainOnce } from '@/cron/maintain-embedded'
import { takeBackJobs } from '@/cron/take-back-jobs'
import { withConnection } from '@/lib/platform/db/connection'
import { openDatabase, type Database } from '@/lib/platform/db/database'
import { failureOf } from '@/lib/platform/failure'
import { HOUR, openDesk } from '@/test/desk'
import { copyEmbedded } from '@/test/embedded'
import { execute } from '@/test/every-row'
import { arm, LONG_AGO, sweepDue } from '@/test/sweep'
import { openFolder } from '@/test/template'
import { findMaintenance } from './maintenance'
import type { EmbeddedDatabase } from './start'

const scratch = mkdtempSync(join(tmpdir(), 'presstime-embedded-'))
const folder = join(scratch, 'database')
let embedded: EmbeddedDatabase
let db: Database

beforeAll(async () => {
  await copyEmbedded(folder)
  embedded = await openFolder(folder)
  await execute(embedded.url, 'CREATE TABLE notes (id int PRIMARY KEY, body text STORAGE EXTERNAL)')
  db = openDatabase({ url: embedded.url, embedded: true })
})
afterAll(async () => {
  await db.close()
  await embedded.stop()
  rmSync(scratch, { recursive: true })
})

const notes = async () => (await execute(embedded.url, 'SELECT id FROM notes ORDER BY id')).rows.map(({ id }) => id)
const megabytes = () =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + statSync(join(folder, `${name}`)).size, 0) /
  2 ** 20

async function maintain(isCopying = false) {
  await db.client.$executeRaw`SELECT pg_stat_force_next_flush()::text`
  await maintainOnce({ db: db.client, isCopying: () => isCopying })
}

test('clients take turns, so that none runs in the transaction of another or gets its answer', async () => {
  const asking = (client: number) =>
    withConnection(embedded.url, async (connection) => {
      for (let turn = 0; turn < 30; turn++) {
        const { rows } = await connection.query(`SELECT $1::int + ${client * 100} AS sum`, [turn])
        expect(rows).toEqual([{ sum: client * 100 + turn }])
      }
    })
  await Promise.all([1, 2, 3].map(asking))

  const { second } = await withConnection(embedded.url, async (leaver) => {
    await leaver.query('BEGIN; INSERT INTO notes VALUES (1)')
    return { second: db.client.$executeRaw`INSERT INTO notes VALUES (2)`.then(String) }
  })
  await second
  expect(await notes()).toEqual([2])
})

test('a statement that nests very deeply gets its true answer, and not an empty one', async () => {
  await expect(execute(embedded.url, `SELECT repeat('[', 200000)::jsonb`)).rejects.toThrow('invalid input syntax')
})

test('space is used again, but never near a slot or during a backup', async () => {
  async function uploadAndDiscard() {
    await db.client.$executeRaw`INSERT INTO notes SELECT id, repeat('x', 1024000) FROM generate_series(101, 120) id`
    await db.client.$executeRaw`DELETE FROM notes WHERE id > 100`
  }
  const desk = await openDesk(db)
  await arm(desk, 1, await desk.fromNow(HOUR))
  await uploadAndDiscard()
  const bloated = megabytes()

  await maintain(true)
  await db.client
    .$executeRaw`UPDATE schedules SET (due_at, ready_at) = (SELECT at, at FROM (SELECT utc_now() + interval '4 seconds') soon(at))`
  await maintain()
  expect(megabytes()).toBeGreaterThanOrEqual(bloated)

  await db.client.$executeRaw`UPDATE schedules SET due_at = '2100-01-01', ready_at = '2100-01-01'`
  await maintain()
  const settled = megabytes()
  for (let round = 0; round < 2; round++) await uploadAndDiscard().then(() => maintain())
  await maintain()
  // The log may keep one more of its files.
  expect(megabytes()).toBeLessThan(settled + 17)
  expect(await findMaintenance(db.client)).toEqual([])
  expect(await db.client.$queryRaw`SELECT pg_total_relation_size('notes') < 2000000 AS small`).toEqual([
    { small: true },
  ])
})

test("a new process takes a killed one's job at once", async () => {
  const desk = await openDesk(db)
  await arm(desk, 1, LONG_AGO)
  const killed = await acquireLease(desk.runtime, desk.admin.workspace.id, crypto.randomUUID())
  expect(await sweepDue(desk.runtime)).toMatchObject({ published: 0 })
  await takeBackJobs(db)
  expect(await sweepDue(desk.runtime)).toMatchObject({ published: 1 })
  await killed!.release()
})

test('when it cannot write its log it is out, and it comes back by itself with all that it acknowledged', async () => {
  const codeOf = (work: Promise<unknown>) => work.then(String, (error) => failureOf(error).code)
  await db.client.$executeRaw`INSERT INTO notes VALUES (3)`
  await db.client.$executeRaw`SELECT pg_switch_wal()::text`
  renameSync(join(folder, 'pg_wal'), join(scratch, 'away'))

  expect(await codeOf(db.client.$executeRaw`INSERT INTO notes VALUES (4)`)).toBe('UNAVAILABLE')
  expect(await codeOf(db.client.user.count())).toBe('UNAVAILABLE')
  renameSync(join(scratch, 'away'), join(folder, 'pg_wal'))
  await expect.poll(() => notes().catch(String)).toEqual([2, 3])
  expect(await db.client.$executeRaw`INSERT INTO notes VALUES (4)`).toBe(1)
})
