import { beforeAll, expect, test, vi } from 'vitest'
import { currentPrincipal } from '@/app/auth'
import type { Action } from '@/components/data/failure'
import type { Context } from '@/lib/identity/access/context'
import { examplesIn, openScene, type Scene } from '@/test/api-examples'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import * as bulk from './bulk'
import * as deployments from './deployments'
import * as schedules from './schedules'

// The session cookie is next-auth's to read, and needs a request. Everything after it is real.
vi.mock('@/app/auth', () => ({ currentPrincipal: vi.fn() }))

const ACTIONS = { ...schedules, ...bulk, ...deployments }
type Name = keyof typeof ACTIONS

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
    scheduleAction: [{ documentId, expectedVersionId, publishAt }, refused('FORBIDDEN')],
    confirmAction: [{ documentId, expectedVersionId }, refused('FORBIDDEN')],
    scheduleUnpublishAction: [{ documentId, unpublishAt: publishAt }, refused('FORBIDDEN')],
    requestPublishAction: [{ documentId, expectedVersionId }, refused('FORBIDDEN')],
    cancelAction: [{ documentId }, refused('FORBIDDEN')],
    retryAction: [{ documentId }, refused('FORBIDDEN')],
    assignSetAction: [{ ids: [documentId], set: 'Manual' }, refused('FORBIDDEN')],
    previewManyAction: [
      { ids: [documentId], publishAt },
      { data: { items: [{ reason: 'You may not publish in News.' }] } },
    ],
    scheduleManyAction: [{ ids: [documentId], publishAt, expectedFingerprint }, refused('STALE_VERSION')],
    confirmSelectionAction: [selection, { data: { changed: 0 } }],
    rescheduleSelectionAction: [{ ...selection, publishAt }, { data: { changed: 0 } }],
    cancelSelectionAction: [selection, { data: { changed: 0 } }],
    moveSlotAction: [{ slot, expectedFingerprint, publishAt }, refused('NOT_FOUND')],
    cancelSlotAction: [{ slot, expectedFingerprint }, refused('NOT_FOUND')],
    retryDeploymentAction: [{ deploymentId }, refused('FORBIDDEN')],
    revertDeploymentAction: [{ deploymentId }, refused('FORBIDDEN')],
    approveRevertAction: [{ deploymentId }, refused('FORBIDDEN')],
    cancelRevertAction: [{ deploymentId }, refused('FORBIDDEN')],
    pauseAction: [{}, refused('FORBIDDEN')],
    resumeAction: [{}, refused('FORBIDDEN')],
  }
}

function run(name: Name, by: Context | null, input: unknown) {
  const principal = by && { actor: { ...by.actor, userId: by.actor.id }, isSiteAdmin: false, confinedTo: null }
  vi.mocked(currentPrincipal).mockResolvedValue(principal)
  return (ACTIONS[name] as Action<unknown, unknown>)(scene.desk.slug, input)
}

test.each(Object.keys(ACTIONS) as Name[])(
  '%s refuses the signed-out, strangers, viewers and bad input',
  async (name) => {
    const [input, forViewer] = cases()[name]
    const before = await database.db.client.auditEvent.count()
    expect(await run(name, null, input)).toMatchObject({ error: { code: 'UNAUTHENTICATED' } })
    expect(await run(name, stranger, input)).toMatchObject({ error: { code: 'NOT_FOUND' } })
    expect(await run(name, scene.desk.viewer, input)).toMatchObject(forViewer)
    expect(await run(name, scene.desk.editor, { ...input, force: true })).toMatchObject({
      error: { code: 'VALIDATION' },
    })
    expect(await database.db.client.auditEvent.count()).toBe(before)
  },
)
