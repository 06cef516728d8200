import { mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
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

describe('next to a slot', () => {
  /** Arms a slot that stays near until the test ends, and gives a second connection, as the sweep has. */
  async function nearSlot() {
    const desk = await openDesk(db)
    await arm(desk, 1, await desk.fromNow(HOUR))
    const sweeper = openDatabase({ url: embedded.url, embedded: true, serves: 'sweep' })
    onTestFinished(async () => {
      await execute(embedded.url, `DELETE FROM schedules WHERE workspace_id = '${desk.admin.workspace.id}'`)
      await execute(embedded.url, 'DELETE FROM notes WHERE id > 10')
      await sweeper.close()
    })
    const moveTo = (ms: number) => sweeper.client.$executeRaw`
      UPDATE schedules SET (due_at, ready_at) = (SELECT at, at FROM (SELECT utc_now() + ${ms} * interval '1 ms') soon(at))
      WHERE workspace_id = ${desk.admin.workspace.id}::uuid`
    await sweeper.client.user.count()
    await moveTo(500)
    return { sweeper, moveTo }
  }

  test.each(['a statement', 'its commit'])(
    'an open transaction gives way before %s, and then runs again whole',
    async (next) => {
      const { sweeper, moveTo } = await nearSlot()
      const seen: unknown[] = []
      await db.transaction(async (tx) => {
        await tx.$executeRaw`INSERT INTO notes VALUES (11)`
        if (seen.length === 0) {
          seen.push(await sweeper.client.$queryRaw`SELECT id FROM notes WHERE id > 10`)
          await moveTo(HOUR)
        }
        // Even work that swallows the error must not commit a part.
        if (next === 'a statement') await tx.$executeRaw`INSERT INTO notes VALUES (12)`.catch(() => {})
      })
      expect(seen).toEqual([[]])
      expect((await notes()).filter((id) => id > 10)).toEqual(next === 'a statement' ? [11, 12] : [11])
    },
  )

  test('a write that has given way for half a minute goes ahead, once that slot has had its turn', async () => {
    const { moveTo } = await nearSlot()
    const now = performance.now.bind(performance)
    let attempts = 0
    let moved: Promise<unknown> | undefined
    await db.transaction(async (tx) => {
      if ((attempts += 1) === 1) {
        await moveTo(500)
        const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 30_000)
        onTestFinished(() => clock.mockRestore())
      } else {
        expect(
          await tx.$queryRaw`SELECT FROM schedules WHERE ready_at BETWEEN utc_now() AND utc_now() + interval '1 min'`,
        ).toEqual([])
        moved = moveTo(500).then(String)
        await sleep(200)
      }
      await tx.$executeRaw`INSERT INTO notes VALUES (11)`
    })
    await moved
    expect([attempts, (await notes()).at(-1)]).toEqual([2, 11])
  })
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
