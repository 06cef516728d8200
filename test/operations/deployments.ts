import { expect } from 'vitest'
import { revertDeployment } from '@/lib/publishing/deployments/revert'
import { anInstant, first, list, theEditor, type Examples } from './example'
import type { Fixture } from './fixture'
import { failDeployment, requireApprover } from './schedules'

export function deploymentExamples(fixture: Fixture): Examples<'Deployments and audit'> {
  const { documentId, deploymentId } = fixture.ids
  const input = { deploymentId }
  const deployment = {
    id: deploymentId,
    status: 'live',
    badge: 'Pages',
    initiator: theEditor,
    pageCount: 1,
    plannedAt: anInstant,
    liveAt: anInstant,
    attempts: 1,
    commit: null,
    error: null,
  }
  const items = [{ documentId, outcome: 'removed' }]
  const undone = { status: 'live', badge: 'Removal', revertsId: deploymentId, items }
  const scheduled = { documentId, action: 'schedule.created' }

  async function askForUndo() {
    await requireApprover(fixture)
    return { deploymentId: (await revertDeployment(fixture.desk.editor, input)).id }
  }

  return {
    listDeployments: { who: 'Viewer', answer: list(deployment), otherCollection: list() },
    getDeployment: { who: 'Viewer', input, answer: deployment },
    listDeploymentPages: { who: 'Viewer', input, answer: list({ documentId, change: 'added' }) },
    getBuildLog: { who: 'Editor', input, answer: { log: '' } },
    retryDeployment: {
      who: 'Editor',
      prepare: first(() => failDeployment(fixture)),
      input,
      answer: { id: deploymentId, status: 'queued' },
      refusal: 'NOT_FOUND',
    },
    revertDeployment: { who: 'Editor', input, answer: undone },
    approveRevert: {
      who: 'Editor',
      prepare: askForUndo,
      answer: { status: 'queued', needsApproval: false },
      refusal: 'NOT_FOUND',
    },
    cancelRevert: { who: 'Editor', prepare: askForUndo, answer: { status: 'superseded' }, refusal: 'NOT_FOUND' },
    listAudit: {
      who: 'Editor',
      input: scheduled,
      answer: list({ ...scheduled, actor: theEditor, at: anInstant, details: {} }),
      otherCollection: 403,
    },
    exportAudit: {
      who: 'Editor',
      input: { documentId },
      answer: expect.stringContaining('"Editor created “Page 1”"'),
      otherCollection: 403,
    },
    browseAudit: { who: 'Editor', input: scheduled, answer: { items: [scheduled] } },
    listActors: { who: 'Editor', answer: expect.arrayContaining([expect.objectContaining({ name: 'Editor' })]) },
    lastDeployment: { who: 'Viewer', answer: { id: deploymentId } },
    previewRevert: { who: 'Editor', input, answer: { dryRun: true, items, total: 1 } },
    revertAsPreviewed: { who: 'Editor', input, answer: { ...undone, total: 1 } },
  }
}
