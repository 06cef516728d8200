import { expect, test } from 'vitest'
import { correctionAtRisk, otherCorrectionAtRisk } from '@/lib/publishing/schedules/situation'
import { changesOn } from '@/test/changes'
import { useDesk } from '@/test/rules'
import { mergeDocument } from './merge-document'

const desk = useDesk()
const { correct, keep, livePage } = changesOn(desk)

/** A live page that is corrected to `fixed` while a draft with `body` is scheduled. */
async function corrected(body: string, fixed: string, { keeps = false } = {}) {
  const live = await livePage({ locales: { en: { title: 'Edited', body: 'It costs 500 yen.' } } })
  let draft = await desk.edit(live, body)
  await desk.schedule(draft)
  if (keeps) await keep((draft = await desk.edit(draft, `${body} Again.`)))
  const previousVersionId = (await correct(live, fixed)).liveVersionId!
  const fix = { fromVersionId: live.versionId, toVersionId: previousVersionId }
  return { live, fix, input: { documentId: live.id, expectedVersionId: draft.versionId, previousVersionId } }
}

test('two texts that fit but are too large together are not merged', async () => {
  const [ours, theirs] = ['a', 'b'].map((letter) => letter.repeat(600_000))
  const { input } = await corrected(`It costs 500 yen.\n\n${ours}`, `${theirs}\n\nIt costs 500 yen.`)
  await desk.expectRefusal(() => mergeDocument(desk.editor, input), 'TOO_LARGE', /merged text cannot be saved/)
})

test('once the draft has the fix, its review still tells that keeping the scheduled version would erase it', async () => {
  const { live, fix, input } = await corrected('It costs 500 yen. More.', 'It costs 800 yen.')
  await mergeDocument(desk.editor, input)
  const schedule = await desk.scheduleOf(live)
  expect([correctionAtRisk(schedule), otherCorrectionAtRisk(schedule)]).toEqual([null, fix])
})

test('once a kept version has the fix, its review still tells that the draft would erase it', async () => {
  const { live, fix, input } = await corrected('It costs 500 yen. More.', 'It costs 800 yen.', { keeps: true })
  const { versionId } = await desk.scheduleOf(live)
  await mergeDocument(desk.editor, { ...input, expectedVersionId: versionId })
  const schedule = await desk.scheduleOf(live)
  expect([correctionAtRisk(schedule), otherCorrectionAtRisk(schedule)]).toEqual([null, fix])
})
