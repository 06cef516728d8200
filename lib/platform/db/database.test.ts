import { beforeEach, describe, expect, test } from 'vitest'
import { hasServer, useDatabase } from '@/test/database'
import { databaseNow } from './clock'
import { withConnection } from './connection'
import { POOL_SIZE } from './database'
import { queryOne, sql } from './sql'

const database = useDatabase()
beforeEach(database.empty)

const instant = new Date('2027-03-14T07:00:00.123Z')

test('the database and the process are in different zones, and neither is UTC', async () => {
  const { zone } = await queryOne(database.db.client, sql`SELECT current_setting('TimeZone') AS zone`)
  expect([zone, Intl.DateTimeFormat().resolvedOptions().timeZone]).toEqual(['Asia/Tokyo', 'America/New_York'])
})

test.each([
  ['a model', () => database.db.client.heartbeat.create({ data: { sweptAt: instant } })],
  ['SQL', () => database.db.client.$executeRaw`INSERT INTO heartbeat (swept_at) VALUES (${instant})`],
])('an instant written through %s is stored unshifted', async (_, write) => {
  await write()
  const stored = await queryOne(database.db.client, sql`SELECT swept_at::text AS text, swept_at AS read FROM heartbeat`)
  expect(stored).toEqual({ text: '2027-03-14 07:00:00.123', read: instant })
})

test('no column holds a timestamptz, which Prisma would shift by the session’s zone', async () => {
  const columns = await database.db.client.$queryRaw`
    SELECT table_name::text, column_name::text FROM information_schema.columns
    WHERE table_schema = 'public' AND data_type = 'timestamp with time zone' AND table_name <> '_prisma_migrations'`
  expect(columns).toEqual([])
})

test('the database’s clock reads the true instant', async () => {
  const before = Date.now()
  const now = (await databaseNow(database.db.client)).getTime()
  expect(now).toBeGreaterThan(before - 1000)
  expect(now).toBeLessThan(Date.now() + 1000)
})

test('a transaction that fails is tried once, changes nothing and leaves the connection usable', async () => {
  let attempts = 0
  const twice = database.db.transaction(async (tx) => {
    attempts += 1
    await tx.heartbeat.create({ data: { sweptAt: instant } })
    await tx.heartbeat.create({ data: { sweptAt: instant } })
  })
  await expect(twice).rejects.toThrow(/Unique constraint/)
  expect([attempts, await database.db.client.heartbeat.count()]).toEqual([1, 0])
})

describe.skipIf(!hasServer)('while another transaction holds a row', () => {
  test('edits to it wait and then apply once each, and other edits and reads go on', async () => {
    const { db, url } = database
    await db.client.rateLimit.create({ data: { key: 'held', points: 0 } })
    const edits = POOL_SIZE.write * 2
    let attempts = 0

    await withConnection(url, async (holder) => {
      await holder.query('BEGIN; SELECT FROM rate_limits FOR UPDATE')
      const waiting = Array.from({ length: edits }, () =>
        db.transaction((tx) => {
          attempts += 1
          return tx.rateLimit.update({ where: { key: 'held' }, data: { points: { increment: 1 } } })
        }),
      )
      await expect.poll(() => attempts).toBeGreaterThan(edits * 2)
      await db.transaction((tx) => tx.rateLimit.create({ data: { key: 'free', points: 0 } }))
      expect(await db.client.rateLimit.count({ where: { points: 0 } })).toBe(2)
      await holder.query('COMMIT')
      await Promise.all(waiting)
    })

    expect(await db.client.rateLimit.findUnique({ where: { key: 'held' } })).toMatchObject({ points: edits })
  })
})
