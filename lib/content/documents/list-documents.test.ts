import { expect, test } from 'vitest'
import { listSchedules } from '@/lib/publishing/schedules/list-schedules'
import { readInPairs, useDesk } from '@/test/rules'
import { listDocuments, type ListDocumentsInput } from './list-documents'
import { listVersions } from './versions'

const desk = useDesk()

const titled = (title: string) => ({ locales: { en: { title, body: '' } } })
const titles = async (filter: ListDocumentsInput) =>
  (await listDocuments(desk.editor, filter)).items.map(({ title }) => title)

test('documents are paged last edited first, and those of one instant appear once each', async () => {
  const pages = await desk.drafts(6)
  await desk.edit(pages[2]!)
  const listed = await readInPairs((paging) => listDocuments(desk.viewer, paging))
  expect(listed.map(({ id }) => id)).toEqual([2, 5, 4, 3, 1, 0].map((index) => pages[index]!.id))
})

test('versions are paged newest first', async () => {
  let page = await desk.draft()
  for (let edits = 0; edits < 4; edits++) page = await desk.edit(page)
  const listed = await readInPairs((paging) => listVersions(desk.viewer, { documentId: page.id, ...paging }))
  expect(listed.map(({ number }) => number)).toEqual([5, 4, 3, 2, 1])
})

test('a cursor that no list gave is refused', async () => {
  const forged = [
    '2027-02-30T00:00:00.000Z 1',
    '2027-01-01T00:00:00.000Z 1',
    `0000-01-01T00:00:00.000Z ${desk.admin.actor.id}`,
  ]
  for (const cursor of ['nonsense', ...forged.map((text) => Buffer.from(text).toString('base64url'))]) {
    await desk.expectRefusal(() => listDocuments(desk.viewer, { cursor }), 'VALIDATION', /cursor/)
  }
})

test('a status filter goes by the current version, and live and scheduled by the document', async () => {
  await desk.publish(await desk.draft(titled('Live')))
  await desk.schedule(await desk.edit(await desk.publish(await desk.draft())))
  expect(await titles({ status: 'published' })).toEqual(['Live'])
  expect(await titles({ status: 'live' })).toEqual(['Edited', 'Live'])
  expect(await titles({ status: 'scheduled' })).toEqual(['Edited'])
})

test('a search finds every word in any case and script, and takes wildcards as text', async () => {
  for (const title of ['100% sure', '1000 ways', 'Οδυσσεια', 'İstanbul ışık', 'Straße', 'ÜBER uns'])
    await desk.draft(titled(title))
  expect(await titles({ q: '100%' })).toEqual(['100% sure'])
  expect(await titles({ q: '_' })).toEqual([])
  expect(await titles({ q: 'UNS über' })).toEqual(['ÜBER uns'])
  expect(await titles({ q: 'ΟΔΥΣ' })).toEqual(['Οδυσσεια'])
  expect(await titles({ q: 'istanbul IŞIK' })).toEqual(['İstanbul ışık'])
  expect(await titles({ q: 'STRASSE' })).toEqual(['Straße'])
})

test('a search of documents or of the queue ignores accents, and follows a title that changes', async () => {
  const page = await desk.draft(titled('Le Café'))
  await desk.draft(titled('Cafe racer'))
  await desk.schedule(page)
  for (const q of ['cafe', 'CAFÉ']) expect(await titles({ q })).toEqual(['Cafe racer', 'Le Café'])
  expect((await listSchedules(desk.editor, { q: 'cafe' })).items).toMatchObject([{ documentId: page.id }])
  await desk.edit(page)
  expect(await titles({ q: 'cafe' })).toEqual(['Cafe racer'])
})
