import { beforeAll, expect, test, vi } from 'vitest'
import { currentPrincipal } from '@/app/auth'
import type { Context } from '@/lib/identity/access/context'
import { examplesIn, openScene, type Scene } from '@/test/api-examples'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import { runAction } from './run-action'

// The session cookie is next-auth's to read, and needs a request. Everything after it is real.
vi.mock('@/app/auth', () => ({ currentPrincipal: vi.fn() }))

const NAMES = [
  'schedulePublish',
  'confirmSchedule',
  'scheduleUnpublish',
  'requestPublish',
  'cancelSchedule',
  'retrySchedule',
  'assignSet',
  'previewMany',
  'scheduleAsPreviewed',
  'confirmSelection',
  'rescheduleSelection',
  'cancelSelection',
  'moveSlot',
  'cancelSlot',
  'retryDeployment',
  'revertAsPreviewed',
  'approveRevert',
  'cancelRevert',
  'pauseWorkspace',
  'resumeWorkspace',
] as const
type Name = (typeof NAMES)[number]

const database = useDatabase()
let scene: Scene
let stranger: Context

beforeAll(async () => {
  scene = await openScene(database.db)
  stranger = (await openDesk(database.db)).editor
})

/** Input that an editor could use, and what a viewer gets for it. */
function cases(): Record<Name, [object, object]> {
  const { documentId, slot, deploymentId } = scene.params
  const { publishAt, expectedVersionId, fingerprint: expectedFingerprint } = scene
  const selection = examplesIn(scene)['POST /workspaces/{ws}/schedules/confirm']!.body!
  const refused = (code: string) => ({ ok: false, error: { code } })
  return {
    schedulePublish: [{ documentId, expectedVersionId, publishAt }, refused('FORBIDDEN')],
    confirmSchedule: [{ documentId, expectedVersionId }, refused('FORBIDDEN')],
    scheduleUnpublish: [{ documentId, unpublishAt: publishAt }, refused('FORBIDDEN')],
    requestPublish: [{ documentId, expectedVersionId }, refused('FORBIDDEN')],
    cancelSchedule: [{ documentId }, refused('FORBIDDEN')],
    retrySchedule: [{ documentId }, refused('FORBIDDEN')],
    assignSet: [{ ids: [documentId], set: 'Manual' }, refused('FORBIDDEN')],
    previewMany: [{ ids: [documentId], publishAt }, { data: { items: [{ reason: 'You may not publish in News.' }] } }],
    scheduleAsPreviewed: [{ ids: [documentId], publishAt, expectedFingerprint }, refused('STALE_VERSION')],
    confirmSelection: [selection, { data: { changed: 0 } }],
    rescheduleSelection: [{ ...selection, publishAt }, { data: { changed: 0 } }],
    cancelSelection: [selection, { data: { changed: 0 } }],
    moveSlot: [{ slot, expectedFingerprint, publishAt }, refused('NOT_FOUND')],
    cancelSlot: [{ slot, expectedFingerprint }, refused('NOT_FOUND')],
    retryDeployment: [{ deploymentId }, refused('FORBIDDEN')],
    revertAsPreviewed: [{ deploymentId }, refused('FORBIDDEN')],
    approveRevert: [{ deploymentId }, refused('FORBIDDEN')],
    cancelRevert: [{ deploymentId }, refused('FORBIDDEN')],
    pauseWorkspace: [{}, refused('FORBIDDEN')],
    resumeWorkspace: [{}, refused('FORBIDDEN')],
  }
}

function run(name: Name, by: Context | null, input: unknown) {
  const principal = by && { actor: { ...by.actor, userId: by.actor.id }, isSiteAdmin: false, confinedTo: null }
  vi.mocked(currentPrincipal).mockResolvedValue(principal)
  return runAction(scene.desk.slug, name, input)
}

test.each(NAMES)('%s refuses the signed-out, strangers, viewers and bad input', async (name) => {
  const [input, forViewer] = cases()[name]
  const before = await database.db.client.auditEvent.count()
  expect(await run(name, null, input)).toMatchObject({ error: { code: 'UNAUTHENTICATED' } })
  expect(await run(name, stranger, input)).toMatchObject({ error: { code: 'NOT_FOUND' } })
  expect(await run(name, scene.desk.viewer, input)).toMatchObject(forViewer)
  expect(await run(name, scene.desk.editor, { ...input, force: true })).toMatchObject({
    error: { code: 'VALIDATION' },
  })
  expect(await database.db.client.auditEvent.count()).toBe(before)
})
