import { updateCollection } from '@/lib/editing/collections/update-collection'
import { previewMany } from '@/lib/publishing/schedules/preview-many'
import { releasesOn } from '@/test/releases'
import { anId, anInstant, first, list, theEditor, type Examples } from './example'
import type { Fixture } from './fixture'

export const requireApprover = ({ desk }: Fixture) =>
  updateCollection(desk.admin, { collection: 'news', requireSecondApprover: true })

/** Makes the fixture's schedule an armed one, whose deployment has failed. */
export const failDeployment = ({ desk, ids }: Fixture) => desk.runtime.db.client.$executeRaw`
  WITH failed AS (
    UPDATE deployments SET status = 'failed', live_at = NULL, error = 'A hook threw.' WHERE id = ${ids.deploymentId}::uuid
  )
  UPDATE schedules SET state = 'armed', suspension = NULL, version_id = ${ids.expectedVersionId}::uuid,
    deployment_id = ${ids.deploymentId}::uuid, due_at = utc_now(), attempts = 3
  WHERE document_id = ${ids.documentId}::uuid`

export function scheduleExamples(fixture: Fixture): Examples<'Schedules'> {
  const { desk, publishAt } = fixture
  const { documentId, expectedVersionId } = fixture.ids
  const suspended = {
    documentId,
    versionId: anId,
    state: 'needs_reconfirm',
    overdue: false,
    publishAt: anInstant,
    scheduledBy: theEditor,
    lastAuthorizedBy: theEditor,
    attempts: 0,
    lastError: null,
  }
  const armed = { ...suspended, state: 'armed', versionId: expectedVersionId, lastAuthorizedBy: { type: 'token' } }
  return {
    getSchedule: { who: 'Editor', input: { documentId }, answer: suspended },
    schedulePublish: {
      who: 'Editor',
      input: { documentId, expectedVersionId, publishAt },
      answer: { ...armed, publishAt },
    },
    cancelSchedule: { who: 'Editor', input: { documentId }, answer: suspended, inSession: {} },
    confirmSchedule: { who: 'Editor', input: { documentId, expectedVersionId }, answer: armed, inSession: {} },
    requestPublish: {
      who: 'Editor',
      prepare: first(() => requireApprover(fixture)),
      input: { documentId, expectedVersionId },
      answer: { state: 'needs_approval', versionId: expectedVersionId, atOnce: true, ownRequest: true },
    },
    listSchedules: {
      who: 'Editor',
      input: { state: 'needs_reconfirm' },
      answer: list(suspended),
      refusal: list(),
      otherCollection: list(),
    },
    scheduleMany: {
      who: 'Editor',
      input: { ids: [documentId], publishAt, dryRun: false, expectedVersions: { [documentId]: expectedVersionId } },
      answer: { scheduled: 1, skipped: 0, items: [{ documentId, versionId: expectedVersionId, outcome: 'scheduled' }] },
      refusal: { scheduled: 0 },
      otherCollection: { scheduled: 0, items: [{ outcome: 'skipped', versionId: null, title: null }] },
    },
    summarizeQueue: {
      who: 'Editor',
      answer: { total: 1, waiting: 1 },
      refusal: { total: 0, waiting: 0, authorizers: [] },
    },
    listQueuedReleases: {
      who: 'Editor',
      async prepare() {
        const releases = releasesOn(desk)
        await releases.schedule(await releases.create('Launch', await desk.draft()))
        return {}
      },
      input: { q: 'launch' },
      answer: { total: 1, items: [{ name: 'Launch', state: 'armed' }] },
      refusal: { total: 0, items: [] },
    },
    previewMany: {
      who: 'Editor',
      prepare: async () => ({ ids: [(await desk.draft()).id] }),
      input: { publishAt },
      answer: { dryRun: true, items: [{ outcome: 'scheduled' }] },
      refusal: { items: [{ reason: 'You may not publish in News.' }] },
    },
    scheduleAsPreviewed: {
      who: 'Editor',
      async prepare() {
        const ids = [(await desk.draft()).id]
        return { ids, expectedFingerprint: (await previewMany(desk.editor, { ids, publishAt })).fingerprint }
      },
      input: { publishAt },
      answer: { scheduled: 1 },
      // The fingerprint covers what its caller may publish.
      refusal: 'STALE_VERSION',
    },
    retrySchedule: {
      who: 'Editor',
      prepare: first(() => failDeployment(fixture)),
      input: { documentId },
      answer: { documentId, overdue: true },
    },
  }
}
