import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { respondWithPage } from '@/app/site/respond-with-page'
import { respond } from '@/lib/api/rest/respond'
import { openDatabase, type Database } from '@/lib/platform/db/database'
import { migrate } from '@/lib/platform/db/migrate'
import { hasServer, useDatabase } from '@/test/database'
import { startPostgres } from '@/test/postgres-server'
import { failureOf } from './failure'

const database = useDatabase()

function open(url: string): Database {
  const db = openDatabase({ url, embedded: false })
  onTestFinished(db.close)
  return db
}

const codeOf = (work: Promise<unknown>) => work.then(String, (error) => failureOf(error).code)

/** Prisma wraps the error of each in its own way. */
const newCalls = (db: Database) =>
  Promise.all([db.client.$queryRaw`SELECT 1`, db.client.user.count(), db.transaction(async () => {})].map(codeOf))

const THRICE = ['UNAVAILABLE', 'UNAVAILABLE', 'UNAVAILABLE']

test.skipIf(!hasServer).each(['fast', 'immediate'] as const)(
  'after a %s shutdown, a running statement, an open transaction and a new call are all told of an outage',
  async (mode) => {
    const server = await startPostgres()
    onTestFinished(server.remove)
    await migrate(server.url())
    const db = open(server.url())
    let resume = () => {}
    const stopped = new Promise<void>((resolve) => (resume = resolve))
    const underWay = [
      db.client.$executeRaw`SELECT pg_sleep(100)`,
      db.transaction((tx) => stopped.then(() => tx.$queryRaw`SELECT 1`)),
      db.transaction(() => stopped),
    ].map(codeOf)
    await expect
      .poll(
        () => db.client.$queryRaw`
          SELECT 1 FROM pg_stat_activity
          WHERE wait_event = 'PgSleep' OR state = 'idle in transaction' AND query LIKE '%set_config%'`,
      )
      .toHaveLength(3)

    await server.stop(mode).then(resume)
    expect(await Promise.all(underWay)).toEqual(THRICE)
    expect(await newCalls(db)).toEqual(THRICE)
  },
)

test('a port that hangs up or is closed is an outage, which the API and the site answer with 503', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const db = open(`postgresql://presstime@127.0.0.1:${(server.address() as AddressInfo).port}/presstime`)
  expect(await newCalls(db)).toEqual(THRICE)
  await once(server.close(), 'close')
  expect(await newCalls(db)).toEqual(THRICE)

  const read = async () => Response.json(await db.client.user.count())
  const [answer, page] = [await respond(read), await respondWithPage(undefined, read)]
  expect([answer.status, answer.headers.get('Retry-After'), page.status]).toEqual([503, '5', 503])
  expect(await answer.json()).toEqual({
    error: { code: 'UNAVAILABLE', message: 'The database is not answering. Try again in a moment.' },
  })
})

test.skipIf(!hasServer)('a server that turns the connection away is an outage', async () => {
  expect(await newCalls(open(database.url.replace('postgres@', 'no_such_role@')))).toEqual(THRICE)
})

test('a statement that the database refuses is no outage', async () => {
  expect(await codeOf(database.db.client.$queryRaw`SELECT 1 / 0`)).toBe('INTERNAL')
})
