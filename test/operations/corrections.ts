import { correctLive } from '@/lib/editing/documents/correct-live'
import { first, type Examples } from './example'
import type { Fixture } from './fixture'
import { requireApprover } from './schedules'

export function correctionExamples(fixture: Fixture): Examples<'Corrections'> {
  const { editor } = fixture.desk
  const { documentId, versionId, expectedVersionId } = fixture.ids
  const locales = { en: { title: 'Page 1', body: 'Put right.' } }
  const correction = { documentId, expectedLiveVersionId: versionId, locales }

  async function ask() {
    await requireApprover(fixture)
    await correctLive(editor, correction)
    const pending = await editor.db.client.schedule.findFirstOrThrow({ where: { documentId, kind: 'correct' } })
    return { expectedVersionId: pending.versionId }
  }

  return {
    correctLive: {
      who: 'Editor',
      input: correction,
      answer: { versionId: expectedVersionId, correction: { fromVersionId: versionId } },
    },
    getCorrection: {
      who: 'Editor',
      prepare: first(ask),
      input: { documentId },
      answer: { kind: 'correct', state: 'needs_approval' },
    },
    cancelCorrection: { who: 'Editor', prepare: first(ask), input: { documentId }, answer: { kind: 'correct' } },
    approveCorrection: { who: 'Editor', prepare: ask, input: { documentId }, answer: { state: 'armed' } },
  }
}
