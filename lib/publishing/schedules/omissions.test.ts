import { expect, test } from 'vitest'
import { omissionsIn } from '@/lib/content/markdown/render-markdown'
import { HOUR } from '@/test/desk'
import { useDesk } from '@/test/rules'
import { getSchedule } from './get-schedule'
import { previewMany } from './preview-many'

const desk = useDesk()

const withBody = (body: string) => desk.draft({ locales: { en: { title: 'T', body: '' }, de: { title: 'T', body } } })

test('a save, and a bulk preview before its other pages, name what each locale would lose', async () => {
  const bodies = ['[a](https://example.com) 1 < 2', '<script>run()</script>', '[a]( SMS:1)', '[b]: /b', '<!-- c -->']
  const pages = []
  for (const body of bodies) pages.push(await withBody(body))
  const named = bodies.map((body) => omissionsIn({ de: { body } }))
  expect(named.map((each) => each[0]?.kind)).toEqual([undefined, 'script', 'address', 'definition', 'comment'])
  expect(pages.map(({ omissions }) => omissions)).toEqual(named)

  const publishAt = await desk.fromNow(HOUR)
  const { items, warnings } = await previewMany(desk.editor, { ids: pages.map(({ id }) => id), publishAt })
  expect(items.map(({ omissions }) => omissions)).toEqual([...named.slice(1), undefined])
  expect(warnings).toEqual(['Something is removed from 3 pages. The list says what.'])
})

test('a schedule names what the version that would go out loses', async () => {
  const page = await withBody('<style>p { top: 0 }</style>')
  const kinds = async () => (await getSchedule(desk.editor, { documentId: page.id })).omissions.map(({ kind }) => kind)
  await desk.schedule(page)
  expect(await kinds()).toEqual(['style'])
  await desk.edit(page, '<iframe></iframe>')
  expect(await kinds()).toEqual(['tag'])
})
