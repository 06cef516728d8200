import { expect } from 'vitest'
import { anId, list, theEditor, type Example, type Examples } from './example'
import type { Fixture } from './fixture'

export function selectionExamples(fixture: Fixture): Examples<'Selections, slots and sets'> {
  const { slot, slotFingerprint, publishAt } = fixture
  const { documentId, expectedVersionId } = fixture.ids
  const schedules = [{ documentId, expectedVersionId, expectedPublishAt: slot }]
  const reason = expect.stringContaining('no such document')
  const selection: Example = {
    who: 'Editor',
    input: { schedules },
    answer: { changed: 1, skipped: [] },
    refusal: { changed: 0 },
    otherCollection: { changed: 0, skipped: [{ documentId, reason }] },
  }
  const schedule = { documentId, state: 'needs_reconfirm', publishAt: slot, lastAuthorizedBy: theEditor }
  const seenSlot = { slot, expectedFingerprint: slotFingerprint }
  return {
    reviewSelection: {
      ...selection,
      input: { schedules, action: 'confirm', dryRun: false },
      answer: { changed: 1, items: [{ documentId, schedule, reason: null, publishesNow: false }] },
      otherCollection: { changed: 0, items: [{ schedule: null, reason }] },
    },
    confirmSelection: selection,
    rescheduleSelection: { ...selection, input: { schedules, publishAt } },
    cancelSelection: selection,
    getSlot: {
      who: 'Editor',
      input: { slot },
      answer: { publishAt: slot, pageCount: 1, unarmed: 1, fingerprint: slotFingerprint },
      refusal: 'NOT_FOUND',
    },
    moveSlot: {
      who: 'Editor',
      input: { ...seenSlot, publishAt },
      answer: { moved: 1, publishAt },
      refusal: 'NOT_FOUND',
    },
    cancelSlot: { who: 'Editor', input: seenSlot, answer: { cancelled: 1 }, refusal: 'NOT_FOUND' },
    listSets: { who: 'Viewer', answer: list({ id: anId, name: 'Launch' }), otherCollection: list() },
    assignSet: { who: 'Writer', input: { ids: [documentId], set: 'Manual' }, answer: { changed: 1 } },
    listSlots: {
      who: 'Editor',
      input: { joinable: true },
      answer: { items: [{ publishAt: slot }] },
      refusal: { items: [] },
    },
  }
}
