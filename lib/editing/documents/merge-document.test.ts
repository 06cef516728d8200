import { expect, test } from 'vitest'
import { correctionAtRisk, otherCorrectionAtRisk } from '@/lib/publishing/schedules/situation'
import { changesOn } from '@/test/changes'
import { useDesk } from '@/test/rules'
import { mergeDocument } from './merge-document'
import { saveDocument } from './save-document'

const desk = useDesk()
const { correct, keep, livePage } = changesOn(desk)

/** A live page whose title and price are corrected while a longer draft is scheduled. */
async function corrected({ keeps = false } = {}) {
  const body = 'It costs 500 yen. More.'
  const live = await livePage({ locales: { en: { title: 'Edited', body: 'It costs 500 yen.' } } })
  let draft = await desk.edit(live, body)
  await desk.schedule(draft)
  if (keeps) await keep((draft = await desk.edit(draft, `${body} Again.`)))
  const previousVersionId = (await correct(live, 'It costs 800 yen.')).liveVersionId!
  const fix = { fromVersionId: live.versionId, toVersionId: previousVersionId }
  return { live, fix, input: { documentId: live.id, expectedVersionId: draft.versionId, previousVersionId } }
}

test('a merge whose result could not be saved is refused', async () => {
  const { live, input } = await corrected()
  const locales = { en: { title: 'Fares', body: 'It costs 500 yen.' } }
  const { versionId } = await saveDocument(desk.editor, {
    documentId: live.id,
    expectedVersionId: input.expectedVersionId,
    locales,
  })
  const untitled = { ...input, expectedVersionId: versionId, choices: [{ text: '' }] }
  await desk.expectRefusal(() => mergeDocument(desk.editor, untitled), 'VALIDATION', /cannot be saved. Enter a title/)
})

test('once the draft has the fix, its review still tells that keeping the scheduled version would erase it', async () => {
  const { live, fix, input } = await corrected()
  await mergeDocument(desk.editor, input)
  const schedule = await desk.scheduleOf(live)
  expect([correctionAtRisk(schedule), otherCorrectionAtRisk(schedule)]).toEqual([null, fix])
})

test('once a kept version has the fix, its review still tells that the draft would erase it', async () => {
  const { live, fix, input } = await corrected({ keeps: true })
  const { versionId } = await desk.scheduleOf(live)
  await mergeDocument(desk.editor, { ...input, expectedVersionId: versionId })
  const schedule = await desk.scheduleOf(live)
  expect([correctionAtRisk(schedule), otherCorrectionAtRisk(schedule)]).toEqual([null, fix])
})
