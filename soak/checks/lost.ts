import { changesOf, describeCall, groupBy } from './grants'
import type { Call, History, Observations, Page } from '../record'

/** The audit rows that each kind of call leaves on a schedule that it stops. */
const STOP_ACTIONS: Partial<Record<Call['kind'], string>> = { save: 'schedule.suspended', cancel: 'schedule.cancelled' }

const DONE_ACTIONS: Record<Exclude<Call['kind'], 'save'>, string> = {
  arm: 'document.published',
  publish: 'document.published',
  cancel: 'schedule.cancelled',
  unpublish: 'document.unpublished',
  takedown: 'document.unpublished',
}

/** Each acknowledged change is in history. A schedule that did not go out has an editor's call and a row to say why. */
export function nothingLost(record: Observations, { versions, audit, armed }: History): string[] {
  const changes = changesOf(record)
  const onDocument = groupBy(changes, ({ documentId }) => documentId)
  const texts = new Map(versions.map(({ versionId, text }) => [versionId, text]))
  const rows = new Set(audit.map(({ action, versionId }) => `${action} ${versionId}`))

  function isKept({ call, documentId, versionId, text }: Page & { call: Call }): boolean {
    if (call.kind === 'save') return texts.get(versionId) === text
    if (rows.has(`${DONE_ACTIONS[call.kind]} ${versionId}`)) return true
    return (
      call.kind === 'arm' &&
      onDocument(documentId).some(
        ({ call: later }) => later.sent >= call.answered && rows.has(`${STOP_ACTIONS[later.kind]} ${versionId}`),
      )
    )
  }

  return [
    ...changes
      .filter((change) => change.call.outcome === 'done' && !isKept(change))
      .map(({ call, versionId }) => `Nothing came of ${describeCall(call)} for ${versionId}`),
    ...armed.map((documentId) => `${documentId} is still armed after the drain`),
  ]
}
