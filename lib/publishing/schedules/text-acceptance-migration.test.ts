import { readFileSync } from 'node:fs'
import { beforeEach, expect, test } from 'vitest'
import type { Context } from '@/lib/identity/access/context'
import { withConnection } from '@/lib/platform/db/connection'
import { changesOn } from '@/test/changes'
import { useDatabase } from '@/test/database'
import { HOUR, openDesk } from '@/test/desk'
import { withChecks } from '@/test/rules'

const database = useDatabase()
beforeEach(database.empty)

const MIGRATION = readFileSync('prisma/migrations/0008_text_acceptance/migration.sql', 'utf8')

test('requests and approvals from before the text was accepted by itself err towards waiting', async () => {
  const desk = withChecks(await openDesk(database.db))
  const { approve, byToken, moveSlotOf, wantApprover } = changesOn(desk)
  const { editor: asker, admin: second, db } = desk
  await wantApprover()

  let hours = 0
  const later = () => desk.fromNow((hours += 1) * HOUR)
  type Page = Awaited<ReturnType<typeof desk.draft>>
  const move = async (page: Page, by: Context) => moveSlotOf(page, await later(), by)
  async function story(path: string, then: (page: Page) => Promise<unknown>) {
    const page = await desk.draft({ path })
    await desk.schedule(page, await later(), asker)
    await then(page)
  }
  /** The earlier rule let anyone approve who was not the last to change a request, as the rule that is off does now. */
  async function approveOwn(page: Page) {
    await db.client.collection.updateMany({ data: { requireSecondApprover: false } })
    await approve(page, asker)
    await db.client.collection.updateMany({ data: { requireSecondApprover: true } })
  }
  async function confirmByRevokedToken(page: Page) {
    const token = await byToken(second)
    await desk.confirm(await desk.edit(page), token)
    await move(page, asker)
    await db.client.apiToken.delete({ where: { id: token.actor.id } })
    return token.actor.id
  }

  await story('asked', () => Promise.resolve())
  await story('moved', (page) => move(page, second))
  await story('approved', (page) => approve(page, second))
  await story('approved-then-moved', (page) => approve(page, second).then(() => move(page, second)))
  await story('self-approved', (page) => move(page, second).then(() => approveOwn(page)))
  await story('approved-then-edited', async (page) => {
    await approve(page, second)
    await desk.confirm(await desk.edit(page), asker)
    await move(page, second)
    await approveOwn(page)
  })
  await story('by-revoked-token', confirmByRevokedToken)
  await story('by-unknown-token', async (page) => {
    const tokenId = await confirmByRevokedToken(page)
    await db.client.auditEvent.deleteMany({ where: { details: { path: ['tokenId'], equals: tokenId } } })
  })

  const earlierShape = 'ALTER TABLE schedules DROP text_requested_by, DROP text_accepted_by'
  await withConnection(database.url, (client) => client.query(`${earlierShape}; ${MIGRATION}`))

  const outcomes = await db.client.$queryRaw<{ path: string; outcome: string }[]>`
    SELECT path, concat_ws(' ', state,
      (SELECT name FROM users WHERE id::text = coalesce(text_requested_by, scheduled_by)->>'userId'), text_accepted_by->>'name',
      (SELECT 'logged' FROM audit_events e WHERE e.document_id = s.document_id AND actor_type = 'system')) AS outcome
    FROM schedules s JOIN versions v ON v.id = version_id`
  expect(Object.fromEntries(outcomes.map(({ path, outcome }) => [path, outcome]))).toEqual({
    asked: 'needs_approval Editor',
    moved: 'needs_approval Editor',
    approved: 'armed Editor Admin',
    'approved-then-moved': 'needs_approval Editor Admin',
    'self-approved': 'needs_approval Editor logged',
    'approved-then-edited': 'needs_approval Editor logged',
    'by-revoked-token': 'needs_approval Admin',
    'by-unknown-token': 'needs_reconfirm logged',
  })

  const unknown = await db.client.schedule.findFirstOrThrow({ where: { state: 'needs_reconfirm' } })
  expect(await approve({ id: unknown.documentId }, second)).toMatchObject({ state: 'needs_approval', ownRequest: true })
})
