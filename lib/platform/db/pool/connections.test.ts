import { randomUUID } from 'node:crypto'
import { describe, expect, onTestFinished, test } from 'vitest'
import { GET as health } from '@/app/api/health/route'
import { withConnection } from '@/lib/platform/db/connection'
import { openDatabase, POOL_SIZE, type Database } from '@/lib/platform/db/database'
import { failureOf } from '@/lib/platform/failure'
import { schedulerHealth } from '@/lib/publishing/deployments/scheduler-health'
import { serve } from '@/test/api'
import { hasServer, useDatabase } from '@/test/database'
import { runtimeOn } from '@/test/desk'
import { execute } from '@/test/every-row'
import { startRelay } from '@/test/relay'
import { forCaller } from './caller'
import { Connections } from './connections'

const database = useDatabase()

function open(url: string): Database {
  const db = openDatabase({ url, embedded: !hasServer })
  onTestFinished(db.close)
  return db
}

const outcomeOf = (work: Promise<unknown>) =>
  work.then(
    () => 'done',
    (error) => failureOf(error).message,
  )

const NOT_ANSWERING = 'The database is not answering. Try again in a moment.'

test('a database that hangs ends every wait, for an answer, a place or a connection, and is used again afterwards', async () => {
  const relay = await startRelay(database.url)
  const db = open(relay.url)
  onTestFinished(relay.close)
  serve(runtimeOn(db))
  expect((await health()).status).toBe(200)

  relay.freeze()
  const crowd = Array.from({ length: POOL_SIZE.read * 3 }, () => db.client.user.count())
  const waits = [...crowd, db.sweep.user.count(), db.transaction((tx) => tx.user.count())]
  const [answer, ...outcomes] = await Promise.all([health(), ...waits.map(outcomeOf)])
  expect([answer.status, new Set(outcomes)]).toEqual([503, new Set([NOT_ANSWERING])])

  relay.thaw()
  await expect.poll(() => outcomeOf(db.transaction((tx) => tx.user.count()))).toBe('done')
})

test('work whose caller has gone is dropped from the queue, and the rest goes on', async () => {
  const connections = new Connections({ url: database.url, embedded: !hasServer, onVercel: false, size: 1, idleMs: 0 })
  onTestFinished(() => connections.close())
  const pool = connections.poolFor({ size: 1, waitMs: 60_000, statementMs: 60_000 })
  const add = (key: string) => pool.query({ text: 'INSERT INTO rate_limits VALUES ($1, 0)', values: [key] })
  const holder = await pool.connect()
  const gone = new AbortController()

  const [left, stayed] = [forCaller(gone.signal, () => add('left')), add('stayed')]
  gone.abort()
  await expect(left).rejects.toThrow('The caller has gone.')
  holder.release()
  await stayed
  await expect(forCaller(gone.signal, () => add('late'))).rejects.toThrow('The caller has gone.')
  expect(await database.db.client.rateLimit.findMany()).toMatchObject([{ key: 'stayed' }])
})

describe.skipIf(!hasServer)('on a server', () => {
  test("a long statement is left alone, and the sweep's transaction sits out a hang", async () => {
    const relay = await startRelay(database.url)
    const db = open(relay.url)
    onTestFinished(relay.close)
    const long = outcomeOf(database.db.client.$executeRaw`SELECT pg_sleep(5)`)
    const cohort = db.sweep.$transaction(async (tx) => {
      await tx.user.count()
      relay.freeze()
      const waiting = tx.user.count().then(String)
      expect(await outcomeOf(db.client.user.count())).toBe(NOT_ANSWERING)
      relay.thaw()
      await waiting
    })
    await expect(Promise.all([long, cohort])).resolves.toEqual(['done', undefined])
  })

  test('a statement past its limit is given up, here and on the server, as is a wait for a connection', async () => {
    const connections = new Connections({ url: database.url, embedded: false, onVercel: false, size: 2, idleMs: 0 })
    onTestFinished(() => connections.close())
    const pool = connections.poolFor({ size: 1, waitMs: 1000, statementMs: 2000 })
    const blocked = 'SELECT count(*) FROM heartbeat'
    await withConnection(database.url, async (holder) => {
      await holder.query('BEGIN; LOCK heartbeat')
      const outcomes = await Promise.all([blocked, 'SELECT 1'].map((text) => outcomeOf(pool.query({ text }))))
      expect(outcomes).toEqual([NOT_ANSWERING, NOT_ANSWERING])
      await expect
        .poll(() => database.db.client.$queryRaw`SELECT pid FROM pg_stat_activity WHERE query = ${blocked}`)
        .toEqual([])
    })
    expect(await outcomeOf(pool.query({ text: blocked }))).toBe('done')
  })

  test('readers, editors and the sweep share the few connections that the server has left', async () => {
    const url = new URL(database.url)
    url.username = `few_${randomUUID().slice(0, 8)}`
    await execute(database.url, `CREATE ROLE ${url.username} LOGIN CONNECTION LIMIT 2`)
    const db = open(url.href)
    const work = Array.from({ length: 20 }, () => db.client.$executeRaw`SELECT pg_sleep(0.02)`)
    const others = [db.sweep.$executeRaw`SELECT 1`, db.transaction((tx) => tx.$executeRaw`SELECT 1`)]
    expect(new Set(await Promise.all([...work, ...others].map(outcomeOf)))).toEqual(new Set(['done']))
  })

  test('a read-only database is still read, and editors and health say so until it takes writes again', async () => {
    const alter = (change: string) =>
      execute(
        database.url.replace(/\/test_\w+/, '/postgres'),
        `ALTER DATABASE ${new URL(database.url).pathname.slice(1)} ${change}`,
      )
    await alter('SET default_transaction_read_only = on')
    const db = open(database.url)
    serve(runtimeOn(db))
    const edit = () => outcomeOf(db.transaction((tx) => tx.rateLimit.deleteMany()))
    const read = () => outcomeOf(db.client.user.count())
    expect(await Promise.all([read(), read(), read()])).toEqual(['done', 'done', 'done'])
    const readAfterRefusal = await db.client.$executeRaw`DELETE FROM rate_limits`.catch(read)
    expect([readAfterRefusal, await edit()]).toEqual(['done', expect.stringMatching(/^The database is read-only/)])
    expect(await (await health()).json()).toEqual({ ok: false, reason: await edit() })
    expect(await schedulerHealth(runtimeOn(db))).toMatchObject({ ok: false, problem: 'read_only' })

    await alter('RESET default_transaction_read_only')
    await expect.poll(async () => [(await health()).status, await edit()]).toEqual([200, 'done'])
  })
})
