import { expect } from 'vitest'
import { createFeed } from '@/lib/planning/feed-address'
import { anId, anInstant, first, list, type Examples } from './example'
import type { Fixture } from './fixture'

export function deliverableExamples({ ids, slot }: Fixture): Examples<'Deliverables'> {
  const { documentId, deliverableId, userId } = ids
  const photos = { title: 'Photos due', day: '2030-06-02' }
  const deliverable = { id: deliverableId, day: '2030-06-01', owner: { name: 'Editor' }, document: { id: documentId } }
  const day = slot.slice(0, 10)
  const aSlot = expect.objectContaining({ type: 'slot' })
  const withSlot = expect.arrayContaining([aSlot])
  return {
    listDeliverables: {
      who: 'Viewer',
      input: { from: '2030-06-01' },
      answer: list(deliverable),
      otherCollection: list(),
    },
    createDeliverable: {
      who: 'Writer',
      input: photos,
      status: 201,
      answer: { id: anId, ...photos, document: null },
      otherCollection: 403,
    },
    createDeliverables: {
      who: 'Writer',
      input: { deliverables: [{ ...photos, documentId, ownerId: userId }, photos] },
      status: 201,
      answer: { items: [{ owner: { name: 'Writer' } }, photos] },
      otherCollection: 403,
    },
    getDeliverable: { who: 'Viewer', input: { deliverableId }, answer: deliverable },
    updateDeliverable: { who: 'Writer', input: { deliverableId, ...photos }, answer: { ...deliverable, ...photos } },
    deleteDeliverable: { who: 'Writer', input: { deliverableId }, answer: deliverable },
    getCalendar: {
      who: 'Editor',
      input: { from: day, days: 7, timeZone: 'UTC' },
      answer: expect.arrayContaining([expect.objectContaining({ day, entries: withSlot })]),
      refusal: expect.any(Array),
    },
    listDay: {
      who: 'Editor',
      input: { day, timeZone: 'UTC' },
      answer: { items: withSlot },
      refusal: { items: expect.not.arrayContaining([aSlot]) },
    },
    getFeed: { who: 'Viewer', prepare: first(createFeed), answer: { createdAt: anInstant } },
    listOwners: { who: 'Writer', answer: expect.arrayContaining([expect.objectContaining({ id: userId })]) },
    createFeed: { who: 'Viewer', answer: { url: expect.stringContaining('/api/calendar/') } },
    revokeFeed: { who: 'Viewer', prepare: first(createFeed), answer: null },
  }
}
