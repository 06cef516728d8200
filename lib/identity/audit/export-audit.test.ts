import { expect, test } from 'vitest'
import { useDesk } from '@/test/rules'
import { BATCH_ROWS, exportAudit } from './export-audit'

const desk = useDesk()

const linesOf = async (response: Response) => (await response.text()).trimEnd().split('\r\n').slice(1)

test('the file is UTF-8 with a byte order mark, and a title stays one cell of text', async () => {
  const page = await desk.draft({ locales: { en: { title: '=SUM(1,"東京")', body: '' } } })
  const at = (await desk.audit(page))[0]!.at
  const response = exportAudit(desk.editor, { documentId: page.id, timeZone: 'Asia/Tokyo' })
  const inTokyo = new Date(at.getTime() + 9 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ')
  const [head, line] = Buffer.from(await response.arrayBuffer())
    .toString()
    .split('\r\n')
  expect(head).toMatch(/^\uFEFF"Instant","Time \(Asia\/Tokyo\)","Person",/)
  expect(line).toContain(
    `"${at.toISOString()}","${inTokyo}","Editor","user","document.created","Editor created “=SUM(1,""東京"")”","","'=SUM(1,""東京"")","${page.id}",`,
  )
})

test('a name that starts like a formula is kept as text in the sentence too', async () => {
  const page = await desk.draft({}, { ...desk.editor, actor: { ...desk.editor.actor, name: '@desk' } })
  const [line] = await linesOf(exportAudit(desk.editor, { documentId: page.id }))
  expect(line).toContain(`"'@desk","user","document.created","'@desk created “Page 1”"`)
})

test('a long log comes a batch at a time, with every row once', async () => {
  const pages = await desk.drafts(BATCH_ROWS + 2)
  const chunks: string[] = []
  const collect = new WritableStream({ write: (chunk) => void chunks.push(Buffer.from(chunk).toString()) })
  await exportAudit(desk.editor, { action: 'document.created' }).body!.pipeTo(collect)
  expect(chunks.map((chunk) => chunk.split('\r\n').length - 1)).toEqual([1, BATCH_ROWS, 2])
  const titles = chunks.join('').match(/(?<=")Page \d+(?=")/g)
  expect(titles).toEqual(pages.map(({ title }) => title).reverse())
})

test('it holds only what its reader may see', async () => {
  await desk.schedule(await desk.draft())
  await desk.draft({ collection: 'docs' })
  const reader = await desk.member('Auditor', ['audit.read', 'collections.news.read'])
  const lines = await linesOf(exportAudit(reader, { actorId: desk.editor.actor.id }))
  expect(lines).toEqual([expect.stringContaining('Editor created “Page 1”')])
})

test('whoever may not read the log is refused before any of it is sent', () => {
  expect(() => exportAudit(desk.writer, {})).toThrow(/may not read the audit log/)
})
