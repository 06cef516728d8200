import { expect, test } from 'vitest'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { assignSet } from '@/lib/editing/documents/assign-set'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { restoreVersion } from '@/lib/editing/documents/restore-version'
import { updateWorkspace } from '@/lib/editing/workspaces/update-workspace'
import { approveRevert } from '@/lib/publishing/deployments/approve-revert'
import { changesOn } from '@/test/changes'
import { seen, useDesk } from '@/test/rules'
import { last, sweepDue } from '@/test/sweep'
import { AUDIT_ACTIONS } from './actions'
import type { AuditFilter } from './find-events'
import { listAudit, type AuditView } from './list-audit'
import { plainText } from './sentence-parts'
import { auditSentence } from './sentences'

const desk = useDesk()

function inWords(row: AuditView) {
  const { parts, note } = auditSentence(row, 'Asia/Tokyo')
  return `${plainText(parts)}. ${plainText(note)}`.trim()
}

const story = async (filter: AuditFilter) => (await listAudit(desk.admin, filter)).items.reverse().map(inWords)

test('an action that only a later release knows still reads, after a rollback', async () => {
  await desk.db.client.$executeRaw`
    INSERT INTO audit_events (workspace_id, action, actor_type, actor_id, actor_name, details, collection_ids, at)
    SELECT workspace_id, 'later.thing', actor_type, actor_id, 'Editor', '{}', '{}', utc_now() FROM audit_events LIMIT 1`
  expect(await story({})).toContain('Editor made a change of the kind later.thing.')
})

test('a document’s life reads as sentences, with its times in the reader’s zone', async () => {
  const page = await desk.draft()
  await desk.schedule(page, '2099-01-01T00:00:00Z')
  await desk.schedule(page, '2099-01-02T00:00:00Z')
  const edited = await desk.edit(page)
  await desk.confirm(edited)
  await desk.move(edited, 'in_review', desk.writer)
  await assignSet(desk.editor, { ids: [page.id], set: 'Launch' })
  await assignSet(desk.editor, { ids: [page.id], set: null })
  await restoreVersion(desk.editor, { ...seen(edited), versionId: page.versionId })
  await deleteDocument(desk.editor, { documentId: page.id })

  const slot = 'Jan 2, 2099 9:00 AM (Asia/Tokyo)'
  expect(await story({ documentId: page.id })).toEqual(
    expect.arrayContaining([
      'Editor created “Page 1”.',
      `Editor rescheduled “Page 1” to ${slot}. It was set for Jan 1, 2099 9:00 AM (Asia/Tokyo).`,
      'Writer saved version 2 of “Edited”.',
      `Writer suspended the publication of “Page 1” on ${slot}. The document was edited after it was scheduled.`,
      `Editor confirmed “Edited” for ${slot}.`,
      'Writer moved “Edited” from draft to in review.',
      'Editor put “Edited” in the set Launch.',
      'Editor took “Edited” out of its set.',
      'Editor restored version 1 of “Page 1”.',
      `Editor cancelled the publication of “Edited” on ${slot}. The document was deleted.`,
      'Editor deleted “Page 1”.',
    ]),
  )
})

test('a timed publication names System and who authorized it, and leads to its document and deployment', async () => {
  const page = await desk.draft()
  await desk.schedule(page)
  await desk.sweepLater()
  const [row] = (await listAudit(desk.admin, { action: 'document.published' })).items
  expect(inWords(row!)).toMatch(/^System published “Page 1” in a deployment\. Authorized by Editor for /)
  const linksOf = (each: AuditView) =>
    auditSentence(each, 'UTC').parts.flatMap((part) =>
      typeof part === 'string' ? [] : (part.documentId ?? part.deploymentId ?? []),
    )
  const { id } = await desk.db.client.deployment.findFirstOrThrow()
  expect(linksOf(row!)).toEqual([page.id, id])
  expect(linksOf({ ...row!, documentExists: false })).toEqual([id])
})

test('takedowns, kept versions, corrections, approvals and undos each have their own words', async () => {
  const { approve, correct, keep, livePage, takeDown, undo, wantApprover } = changesOn(desk)
  const page = await livePage()
  await takeDown(page, '2099-01-02T00:00:00Z')
  const edited = await desk.edit(page)
  await desk.schedule(edited, '2099-01-01T00:00:00Z')
  await keep(await desk.edit(edited))
  await wantApprover()
  await approve(page, desk.admin, 'unpublish')
  await correct(page)
  await approve(page, desk.admin, 'correct')
  await sweepDue(desk.runtime)
  await approveRevert(desk.admin, { deploymentId: (await undo(await last(desk))).id })
  await sweepDue(desk.runtime)

  const [up, down] = ['Jan 1', 'Jan 2'].map((day) => `${day}, 2099 9:00 AM (Asia/Tokyo)`)
  expect(await story({})).toEqual(
    expect.arrayContaining([
      `Editor scheduled the takedown of “Page 1” for ${down}.`,
      `Editor confirmed “Edited” for ${up}. The version that was scheduled is kept, and newer ones stay drafts.`,
      'Admin changed the review rule of News. It needs a second approver.',
      `Admin suspended the takedown of “Page 1” on ${down}. The collection now needs a second approver.`,
      `Admin approved the takedown of “Page 1” for ${down}. Editor asked for it.`,
      'Editor wrote a correction to version 1 of “Fixed”.',
      `Editor suspended the publication of “Edited” on ${up}. The live page was corrected, and the scheduled version may lack the correction.`,
      'Editor asked for approval of a correction to “Fixed”.',
      'Admin approved a correction to “Fixed”. Editor asked for it.',
      'Editor asked for approval of the undo of a change to “Page 1”.',
      expect.stringMatching(/^Admin published “Page 1” in an undo\. Authorized by Admin/),
      'System completed an undo.',
    ]),
  )
})

test('a change of settings says what changed', async () => {
  await updateWorkspace(desk.admin, { name: 'The Daily', locales: ['de'] })
  await updateCollection(desk.admin, { collection: 'news', name: 'Stories' })
  await updateCollection(desk.admin, { collection: 'news', publishFrom: null })
  expect((await story({})).slice(-3)).toEqual([
    'Admin changed the workspace. Its locales are now de.',
    'Admin renamed the collection News to Stories.',
    'Admin changed the review rule of Stories. It never publishes.',
  ])
})

test('every action reads even when its row has no details', async () => {
  const [row] = (await listAudit(desk.admin, {})).items
  for (const action of AUDIT_ACTIONS) {
    const sentence = inWords({ ...row!, actor: { type: 'token', id: 'a', name: 'Editor' }, action, details: {} })
    expect(sentence).toMatch(/^Editor \(API token\) [a-z]/)
    expect(sentence).not.toMatch(/undefined|null|Invalid|object/)
  }
})
