import { readdirSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { GET as health } from '@/app/api/health/route'
import { openDatabase } from '@/lib/platform/db/database'
import { migrate } from '@/lib/platform/db/migrate'
import { MIGRATION_NAMES } from '@/lib/platform/db/schema-version'
import { schedulerHealth } from '@/lib/publishing/deployments/scheduler-health'
import { serve } from '@/test/api'
import { openDesk, runtimeOn } from '@/test/desk'
import { blankDatabase, execute, newDatabase } from '@/test/every-row'
import { useDesk } from '@/test/rules'
import { arm, history, LONG_AGO, sweepDue } from '@/test/sweep'

const desk = useDesk()

test('a release knows the name of each of its migrations', () => {
  expect(MIGRATION_NAMES).toEqual(readdirSync('prisma/migrations').filter((name) => /^\d/.test(name)))
})

test('an app whose migration is missing sweeps nothing and says so, until it has run', async () => {
  // A client remembers that it has found every migration, so this takes one that has not yet asked.
  const db = openDatabase({ url: await newDatabase({ migrated: true }), embedded: desk.db.embedded })
  onTestFinished(db.close)
  const behind = await openDesk(db)
  await arm(behind, 1, LONG_AGO)
  const newest = MIGRATION_NAMES.at(-1)!
  const rename = (from: string, to: string) =>
    db.client.$executeRaw`UPDATE _prisma_migrations SET migration_name = ${to} WHERE migration_name = ${from}`
  const { runtime } = behind
  serve(runtime)

  await rename(newest, 'of_a_later_release')
  await expect(sweepDue(runtime)).rejects.toThrow(`the database lacks migration ${newest}`)
  expect(await schedulerHealth(runtime)).toMatchObject({ ok: false, problem: 'migrations_missing' })
  expect((await health()).status).toBe(503)
  expect(await history(behind)).toEqual([])

  await rename('of_a_later_release', newest)
  expect(await sweepDue(runtime)).toEqual({ published: 1, failed: 0 })
  expect((await health()).status).toBe(200)
})

test('a release that a later migration has barred starts, changes and publishes nothing, and says why', async () => {
  const url = await newDatabase({ migrated: true })
  const db = openDatabase({ url, embedded: desk.db.embedded })
  onTestFinished(db.close)
  const barred = await openDesk(db)
  await arm(barred, 1, LONG_AGO)
  serve(barred.runtime)
  await execute(url, `CREATE OR REPLACE FUNCTION oldest_release() RETURNS text LANGUAGE sql RETURN '9999_reshape'`)

  const refusal = 'has run migration 9999_reshape, and releases without it must not run on it'
  await expect(migrate(url)).rejects.toThrow(refusal)
  await expect(sweepDue(barred.runtime)).rejects.toThrow(refusal)
  await expect(arm(barred, 1, LONG_AGO)).rejects.toThrow(refusal)
  expect((await (await health()).json()).reason).toContain('A newer release of Presstime has upgraded the database')
  expect(await db.client.livePage.count()).toBe(0)
})

test('a release from before such checks can take no lease', async () => {
  const { id } = desk.admin.workspace
  await expect(
    desk.db.client.$executeRaw`INSERT INTO leases VALUES (${id}::uuid, gen_random_uuid(), 1, utc_now())`,
  ).rejects.toThrow(/has run migration \d+_\w+, and releases without it must not run on it/)
})

test('health tells a database that was never migrated from one that is down', async () => {
  const db = openDatabase({ url: await blankDatabase(), embedded: desk.db.embedded })
  onTestFinished(db.close)
  serve(runtimeOn(db))
  expect((await (await health()).json()).reason).toContain('lacks migration 0001_init')
})

test("a preview deployment on production's database sweeps nothing, and leaves no heartbeat", async () => {
  await arm(desk, 1, LONG_AGO)
  const preview = runtimeOn(desk.db, { env: { VERCEL_ENV: 'preview' } })
  await expect(sweepDue(preview)).rejects.toThrow('A preview deployment never sweeps')
  expect(await history(desk)).toEqual([])
  expect(await schedulerHealth(desk.runtime)).toMatchObject({ problem: 'never_swept' })
})
