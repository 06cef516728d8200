import { expect, onTestFinished, test } from 'vitest'
import { listDocuments } from '@/lib/content/documents/list-documents'
import { listVersions } from '@/lib/content/documents/versions'
import { getDocument } from '@/lib/editing/documents/get-document'
import { enterWorkspace } from '@/lib/identity/access/context'
import { restore } from '@/lib/platform/db/backup/restore'
import { openDatabase } from '@/lib/platform/db/database'
import { approveRevert } from '@/lib/publishing/deployments/approve-revert'
import { hasServer } from '@/test/database'
import { runtimeOn } from '@/test/desk'
import { blankDatabase } from '@/test/every-row'
import { sweepDue } from '@/test/sweep'
import { confirmSchedule } from './confirm-schedule'
import { listSchedules } from './list-schedules'
import { asShown } from './situation'

test('every state that a schedule of 0.1.0 could have opens as it was, and goes out as it would have', async () => {
  const url = await blankDatabase()
  await restore(url, 'test/earlier-release/every-state.backup.gz', { resume: true })
  const db = openDatabase({ url, embedded: !hasServer })
  onTestFinished(db.close)
  const runtime = runtimeOn(db)
  async function enter(name: string) {
    const { id } = await db.client.user.findFirstOrThrow({ where: { name } })
    return enterWorkspace(runtime, { actor: { type: 'user', id, userId: id, name }, isSiteAdmin: false }, 'earlier')
  }
  const admin = await enter('Admin')
  const { items: schedules } = await listSchedules(admin, {})
  const { items: documents } = await listDocuments(admin, {})
  const idOf = (path: string) => ({ documentId: documents.find((each) => each.path === path)!.id })

  const lines = schedules.map(({ path, kind, state, kept, atOnce, revertsId, baseChanged, lastError, approval }) => {
    const flags = Object.entries({ kept, atOnce, undo: revertsId, baseChanged, failed: lastError }).filter(
      ([, is]) => is,
    )
    const people = approval
      ? [approval.textRequestedBy.type === 'user' && approval.textRequestedBy.name, approval.textAcceptedBy?.name]
      : []
    return [path, kind, state, ...flags.map(([flag]) => flag), ...people].filter(Boolean).join(' ')
  })
  // What the audit log does not prove that a second person accepted waits again.
  expect(lines.sort()).toEqual([
    'approved publish armed',
    'approved-then-edited publish needs_approval Editor',
    'approved-then-moved publish needs_approval Editor Admin',
    'armed publish armed',
    'asked publish needs_approval Editor',
    'at-once publish needs_approval atOnce Editor',
    'by-revoked-token publish needs_approval',
    'by-unknown-token publish needs_reconfirm',
    'confirmed-without-fix publish armed',
    'corrected publish needs_reconfirm baseChanged',
    'correction correct needs_approval atOnce Editor',
    'correction-under-draft correct needs_approval atOnce Editor',
    'correction-under-draft publish needs_reconfirm baseChanged',
    'edited publish needs_reconfirm',
    'failing publish armed failed',
    'kept publish armed kept',
    'moved publish needs_approval Editor',
    'returning publish armed',
    'self-approved publish needs_approval Editor',
    'undo-removes correct needs_approval atOnce undo Editor',
    'undo-removes unpublish armed',
    'undo-restores correct needs_approval atOnce undo Editor',
    'undone publish needs_reconfirm baseChanged',
    'with-takedown publish armed',
    'with-takedown unpublish armed',
  ])
  const byRevokedToken = await db.client.schedule.findFirstOrThrow({ where: idOf('by-revoked-token') })
  expect(byRevokedToken.textRequestedBy).toMatchObject({ userId: admin.actor.userId })

  const twice = (await listVersions(admin, idOf('corrected-twice'))).items.toReversed()
  expect(twice.map(({ correctsId }) => correctsId)).toEqual([null, null, twice[0]!.id, twice[0]!.id])
  expect((await getDocument(admin, idOf('corrected-twice'))).correction).toEqual({
    fromVersionId: twice[0]!.id,
    toVersionId: twice[3]!.id,
  })

  await approveRevert(admin, { deploymentId: schedules.find(({ revertsId }) => revertsId)!.deploymentId! })
  for (const each of schedules.filter(({ kind, revertsId }) => kind === 'correct' && !revertsId))
    await confirmSchedule(admin, asShown(each))
  await db.client.$executeRaw`
    UPDATE schedules SET due_at = due_at - interval '80 years', ready_at = ready_at - interval '80 years' WHERE kind = 'publish'`
  expect(await sweepDue(runtime)).toMatchObject({ published: 11, failed: 0 })
  for (const { documentId, path, kind, state, versionId, removes } of schedules) {
    const isLive = (await db.client.livePage.count({ where: { documentId, versionId } })) > 0
    if (kind !== 'unpublish') expect(isLive, path).toBe(!removes && (kind === 'correct' || state === 'armed'))
  }
})
