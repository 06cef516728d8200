import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { first, type Examples } from './example'
import type { Fixture } from './fixture'
import { requireApprover } from './schedules'

export function takedownExamples(fixture: Fixture): Examples<'Takedowns'> {
  const { desk, publishAt: unpublishAt } = fixture
  const { documentId, versionId } = fixture.ids
  const takedown = { documentId, kind: 'unpublish', versionId, publishAt: unpublishAt, unpublishAt }
  const prepare = first(async () => {
    await requireApprover(fixture)
    await scheduleUnpublish(desk.editor, { documentId, unpublishAt })
  })
  return {
    getTakedown: { who: 'Editor', prepare, input: { documentId }, answer: { ...takedown, state: 'needs_approval' } },
    scheduleUnpublish: { who: 'Editor', input: { documentId, unpublishAt }, answer: { ...takedown, state: 'armed' } },
    cancelTakedown: { who: 'Editor', prepare, input: { documentId }, answer: takedown },
    approveTakedown: {
      who: 'Editor',
      prepare,
      input: { documentId, expectedUnpublishAt: unpublishAt },
      answer: { ...takedown, state: 'armed' },
    },
  }
}
