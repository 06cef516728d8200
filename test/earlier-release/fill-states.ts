// Runs in a checkout of 0.1.0, on that release's own code: see docs/development.md. It leaves a page in every state
// that a schedule could then have, each named by its path, and backs the database up.
import { randomUUID } from 'node:crypto'
import { test } from 'vitest'
import { enterWorkspace } from '@/lib/access/context'
import { authenticateToken } from '@/lib/accounts/authenticate-token'
import { backUp } from '@/lib/db/backup/back-up'
import { updateCollection } from '@/lib/editing/update-collection'
import { unpublishDocument } from '@/lib/publishing/unpublish-document'
import { getSlot } from '@/lib/scheduling/get-slot'
import { moveSlot } from '@/lib/scheduling/move-slot'
import { requestPublish } from '@/lib/scheduling/request-publish'
import { scheduleMany } from '@/lib/scheduling/schedule-many'
import { changesOn } from '@/test/changes'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import { seen, withChecks } from '@/test/rules'
import { tokenOf } from './api'
import { sweepDue } from './sweep'

const database = useDatabase()

test('fill', async () => {
  const desk = withChecks(await openDesk(database.db, { slug: 'earlier' }))
  const { approve, correct, keep, livePage, takeDown, undo } = changesOn(desk)
  const { editor, admin, db } = desk
  let day = 0
  const later = () => new Date(Date.UTC(2090, 0, (day += 1))).toISOString()
  const edit = (page) => desk.edit(page, `Edited ${randomUUID()}.`)
  const lastDeployment = () => db.client.deployment.findFirstOrThrow({ orderBy: { id: 'desc' } })
  async function scheduledUpdate(path) {
    const draft = await edit(await livePage({ path }))
    await desk.schedule(draft, later())
    return draft
  }

  await desk.schedule(await desk.draft({ path: 'armed' }), later())
  await edit(await scheduledUpdate('edited'))
  await keep(await edit(await scheduledUpdate('kept')))
  await correct(await scheduledUpdate('corrected'))
  const twice = await edit(await livePage({ path: 'corrected-twice' }))
  await correct(twice, 'First.')
  await correct(twice, 'Second.')
  const accepted = await scheduledUpdate('confirmed-without-fix')
  await correct(accepted)
  await desk.confirm(accepted)
  const undone = await desk.publish(await edit(await livePage({ path: 'undone' })))
  await desk.schedule(await edit(undone), later())
  await undo(await lastDeployment())
  const returning = await livePage({ path: 'returning' })
  await unpublishDocument(editor, { documentId: returning.id })
  await desk.schedule(returning, later())
  await takeDown(await scheduledUpdate('with-takedown'), later())
  await desk.schedule(await desk.draft({ path: 'failing' }), later())
  await db.client.$executeRaw`
    UPDATE schedules SET attempts = 1, last_error = 'Stopped.' WHERE version_id IN (SELECT id FROM versions WHERE path = 'failing')`

  const [fixed, fixedUnderDraft] = [
    await livePage({ path: 'correction' }),
    await scheduledUpdate('correction-under-draft'),
  ]
  const restored = await edit(await livePage({ path: 'undo-restores' }))
  const removed = await desk.draft({ path: 'undo-removes' })
  const slot = { ids: [restored.id, removed.id], publishAt: '2020-01-01T00:00:00Z', backdate: true, dryRun: false }
  await scheduleMany(editor, slot)
  await sweepDue(desk.runtime)
  const launch = await lastDeployment()
  await takeDown(removed, later())

  // In `docs` the rule comes first, so that the pages above stay as they are.
  await updateCollection(admin, { collection: 'docs', publishFrom: 'draft', requireSecondApprover: true })
  const move = async (page, by) => {
    const { publishAt: slot } = await desk.scheduleOf(page)
    await moveSlot(by, { slot, expectedFingerprint: (await getSlot(by, { slot })).fingerprint, publishAt: later() })
  }
  const byToken = async (owner) =>
    enterWorkspace(desk.runtime, await authenticateToken(desk.runtime, await tokenOf(owner)), desk.slug)
  async function request(path, then) {
    const page = await desk.draft({ collection: 'docs', path })
    await desk.schedule(page, later())
    await then?.(page)
  }
  async function confirmByRevokedToken(page) {
    const token = await byToken(admin)
    await desk.confirm(await edit(page), token)
    await move(page, editor)
    await db.client.apiToken.delete({ where: { id: token.actor.id } })
    return token.actor.id
  }
  await requestPublish(editor, seen(await desk.draft({ collection: 'docs', path: 'at-once' })))
  await request('asked')
  await request('moved', (page) => move(page, admin))
  await request('approved', (page) => approve(page, admin))
  await request('approved-then-moved', (page) => approve(page, admin).then(() => move(page, admin)))
  await request('self-approved', (page) => move(page, admin).then(() => approve(page, editor)))
  await request('approved-then-edited', async (page) => {
    await approve(page, admin)
    await desk.confirm(await edit(page), editor)
    await move(page, admin)
    await approve(page, editor)
  })
  await request('by-revoked-token', confirmByRevokedToken)
  await request('by-unknown-token', async (page) => {
    const tokenId = await confirmByRevokedToken(page)
    await db.client.auditEvent.deleteMany({ where: { details: { path: ['tokenId'], equals: tokenId } } })
  })

  const setRule = (requireSecondApprover) =>
    db.client.collection.updateMany({ where: { path: 'news' }, data: { requireSecondApprover } })
  await setRule(true)
  await correct(fixed)
  await correct(fixedUnderDraft)
  await undo(launch)
  await setRule(false)

  await backUp(database.url, process.env.BACKUP)
})
