import { updateCollection } from '@/lib/editing/collections/update-collection'
import { correctLive } from '@/lib/editing/documents/correct-live'
import { revertDeployment } from '@/lib/publishing/deployments/revert'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import type { Example, Scene } from './api-examples'

const DOCUMENT = '/workspaces/{ws}/documents/{documentId}'
const DEPLOYMENT = '/workspaces/{ws}/deployments/{deploymentId}'

/** Takedowns, corrections and undos, and approving each as the second person. */
export function approvalExamples(scene: Scene): Record<string, Example> {
  const { desk, params, expectedVersionId, publishAt } = scene
  const { documentId, versionId, deploymentId } = params
  const locales = { en: { title: 'Page 1', body: 'Put right.' } }
  const wantSecondPerson = () => updateCollection(desk.admin, { collection: 'news', requireSecondApprover: true })

  async function askForTakedown() {
    await wantSecondPerson()
    await scheduleUnpublish(desk.editor, { documentId, unpublishAt: publishAt })
  }
  async function askForCorrection() {
    await wantSecondPerson()
    await correctLive(desk.editor, { documentId, expectedLiveVersionId: versionId, locales })
    const where = { documentId_kind: { documentId, kind: 'correct' } } as const
    scene.expectedVersionId = (await desk.runtime.db.client.schedule.findUniqueOrThrow({ where })).versionId!
  }
  async function askForUndo() {
    await wantSecondPerson()
    params.deploymentId = (await revertDeployment(desk.editor, { deploymentId })).id
  }

  const takedown = { documentId, kind: 'unpublish', versionId, publishAt, unpublishAt: publishAt }
  const [waiting, armed] = [{ state: 'needs_approval' }, { state: 'armed' }]
  const examples: Record<string, Omit<Example, 'unentitled'>> = {
    [`POST ${DOCUMENT}/schedule/request`]: {
      prepare: wantSecondPerson,
      body: { expectedVersionId },
      answer: { ...waiting, versionId: expectedVersionId, atOnce: true, ownRequest: true },
    },
    [`PUT ${DOCUMENT}/unpublish-schedule`]: { body: { unpublishAt: publishAt }, answer: { ...takedown, ...armed } },
    [`GET ${DOCUMENT}/unpublish-schedule`]: { prepare: askForTakedown, answer: { ...takedown, ...waiting } },
    [`DELETE ${DOCUMENT}/unpublish-schedule`]: { prepare: askForTakedown, answer: takedown },
    [`POST ${DOCUMENT}/unpublish-schedule/confirm`]: {
      prepare: askForTakedown,
      body: { expectedUnpublishAt: publishAt },
      answer: { ...takedown, ...armed },
    },
    [`POST ${DOCUMENT}/corrections`]: {
      body: { expectedLiveVersionId: versionId, locales },
      answer: { versionId: expectedVersionId, correction: { fromVersionId: versionId } },
    },
    [`GET ${DOCUMENT}/corrections/pending`]: { prepare: askForCorrection, answer: { kind: 'correct', ...waiting } },
    [`DELETE ${DOCUMENT}/corrections/pending`]: { prepare: askForCorrection, answer: { kind: 'correct' } },
    [`POST ${DOCUMENT}/corrections/pending/confirm`]: {
      prepare: askForCorrection,
      body: { expectedVersionId },
      answer: armed,
    },
    [`POST ${DEPLOYMENT}/revert`]: {
      answer: {
        status: 'live',
        badge: 'Removal',
        revertsId: deploymentId,
        items: [{ documentId, outcome: 'removed' }],
      },
    },
    [`POST ${DEPLOYMENT}/approve`]: { prepare: askForUndo, answer: { status: 'queued', needsApproval: false } },
    [`POST ${DEPLOYMENT}/cancel`]: { prepare: askForUndo, answer: { status: 'superseded' } },
  }
  return Object.fromEntries(Object.entries(examples).map(([route, each]) => [route, { ...each, unentitled: 404 }]))
}
