import { afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { pauseWorkspace } from '@/lib/publishing/schedules/pause-workspace'
import { countWrittenAhead, takeClock } from '@/test/clock'
import { hasServer, useDatabase } from '@/test/database'
import { HOUR, openDesk, type Desk } from '@/test/desk'
import { arm, history, LONG_AGO, sweepDue } from '@/test/sweep'
import { countLive, expectPublishedOnce, tickHere } from '@/test/workers'

const database = useDatabase()
beforeEach(database.empty)
afterEach(() => database.db.client.$executeRawUnsafe('DROP FUNCTION IF EXISTS fault CASCADE'))

const WORKSPACES = 6

/** Workspaces with two pages each in one slot. `odd` is the one to which something happens. */
async function crowdAt(instant?: string) {
  const desks = await Promise.all(Array.from({ length: WORKSPACES }, () => openDesk(database.db)))
  const [odd, ...others] = desks as [Desk, ...Desk[]]
  const slot = instant ?? (await odd.fromNow(HOUR))
  for (const desk of desks) await arm(desk, 2, slot)
  return { odd, others, slot }
}

async function refuse({ admin }: Desk, table: string, condition: string) {
  const { client } = database.db
  await client.$executeRawUnsafe(
    `CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION 'Out of ink.'; END $$`,
  )
  await client.$executeRawUnsafe(`
    CREATE TRIGGER fault BEFORE INSERT ON ${table} FOR EACH ROW
    WHEN (NEW.workspace_id = '${admin.workspace.id}' AND ${condition}) EXECUTE FUNCTION fault()`)
}

async function expectFirstAttempts(desks: Desk[]) {
  for (const desk of desks) {
    const [deployment, ...more] = await expectPublishedOnce(desk, 2)
    expect([deployment, more]).toMatchObject([{ status: 'live', pageCount: 2, attempts: 1 }, []])
    const where = { workspaceId: desk.admin.workspace.id, action: 'deployment.live' }
    expect(await database.db.client.auditEvent.findMany({ where })).toMatchObject([
      { details: { deploymentId: deployment!.id, lateMs: deployment!.lateMs } },
    ])
  }
}

test.each([
  ['its pages are written', 'live_pages', 'TRUE'],
  ['its deployment goes live', 'audit_events', `NEW.action = 'deployment.live'`],
])('a workspace that the database refuses as %s fails alone', async (_, table, condition) => {
  const { odd, others } = await crowdAt(LONG_AGO)
  await refuse(odd, table, condition)
  expect(await sweepDue(odd.runtime)).toEqual({ published: 2 * others.length, failed: 2 })
  expect(await history(odd)).toMatchObject([{ status: 'failed', error: 'The database refused it: Out of ink.' }])
  expect(await countLive(odd)).toBe(0)
  await expectFirstAttempts(others)
})

describe.skipIf(!hasServer)('in the lead of a crowd', () => {
  async function enterLead(odd: Desk, slot: string) {
    const clock = await takeClock(database.db)
    await clock.stopAt(slot, -400)
    tickHere(odd.runtime)
    onTestFinished(() => clock.runFrom(slot))
    await expect.poll(() => database.db.client.deployment.count()).toBe(WORKSPACES)
    await expect.poll(() => countWrittenAhead(database.db)).toBeGreaterThan(0)
    return clock
  }

  test('a pause stops its own workspace, and the others go out on their instant', async () => {
    const { odd, others, slot } = await crowdAt()
    const clock = await enterLead(odd, slot)
    await pauseWorkspace(odd.editor)
    expect(await database.db.client.livePage.count()).toBe(0)

    await clock.stopAt(slot)
    await expectFirstAttempts(others)
    expect(await countLive(odd)).toBe(0)
  })

  test('a page that is locked holds up only its own workspace', async () => {
    const { odd, others, slot } = await crowdAt()
    await database.db.client.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT FROM documents WHERE workspace_id = ${odd.admin.workspace.id}::uuid FOR NO KEY UPDATE`
      await (await enterLead(odd, slot)).stopAt(slot)
      await expectFirstAttempts(others)
      expect(await countLive(odd)).toBe(0)
    })
    await expectFirstAttempts([odd])
  })
})
