import { readdirSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { GET as health } from '@/app/api/health/route'
import { openDatabase } from '@/lib/db/database'
import { MIGRATION_NAMES } from '@/lib/db/missing-migrations'
import { schedulerHealth } from '@/lib/publishing/scheduler-health'
import { serve } from '@/test/api'
import { runtimeOn } from '@/test/desk'
import { blankDatabase } from '@/test/every-row'
import { useDesk } from '@/test/rules'
import { arm, history, LONG_AGO, sweepDue } from '@/test/sweep'

const desk = useDesk()

test('a release knows the name of each of its migrations', () => {
  expect(MIGRATION_NAMES).toEqual(readdirSync('prisma/migrations').filter((name) => /^\d/.test(name)))
})

test('an app whose migration is missing sweeps nothing and says so, until it has run', async () => {
  await arm(desk, 1, LONG_AGO)
  const newest = MIGRATION_NAMES.at(-1)!
  const rename = (from: string, to: string) =>
    desk.db.client.$executeRaw`UPDATE _prisma_migrations SET migration_name = ${to} WHERE migration_name = ${from}`
  // As a new process has it, which has not yet asked.
  const runtime = runtimeOn({ ...desk.db })
  serve(runtime)

  await rename(newest, 'of_a_later_release')
  await expect(sweepDue(runtime)).rejects.toThrow(`the database lacks migration ${newest}`)
  expect(await schedulerHealth(runtime)).toMatchObject({ ok: false, problem: 'migrations_missing' })
  expect((await health()).status).toBe(503)
  expect(await history(desk)).toEqual([])

  await rename('of_a_later_release', newest)
  expect(await sweepDue(runtime)).toEqual({ published: 1, failed: 0 })
  expect((await health()).status).toBe(200)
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
