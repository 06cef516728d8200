import { expect, test } from 'vitest'
import { useDatabase } from '@/test/database'
import { fileOf, importsOn, outcomes } from '@/test/import'
import { openSiteDesk } from '@/test/site-desk'
import { history } from '@/test/sweep'
import { wxr } from '@/test/wxr'

const database = useDatabase()

test("on a built site an import's old posts wait for one build, and keep their dates", async () => {
  const desk = await openSiteDesk(database.db)
  const { run, again, at } = importsOn(desk)
  const dates = ['2018-01-01 09:00:00', '2019-01-01 09:00:00', '2050-01-01 09:00:00']
  const file = fileOf('site.xml', wxr(dates.map((dateGmt) => ({ dateGmt }))))

  expect(outcomes(await run(file))).toEqual(['published', 'published', 'scheduled'])
  expect(await at('post-1')).toMatchObject({ liveVersionId: null })
  await desk.sweep()
  expect(desk.servedFiles()).toEqual(['news/post-1.md', 'news/post-2.md'])
  expect(await history(desk)).toMatchObject([{ status: 'live', pageCount: 2, initiator: { name: 'Editor' } }])
  const date = '2018-01-01T09:00:00.000Z'
  expect(await at('post-1')).toMatchObject({ publishedAt: date, updatedAt: date })
  await again(file)
})
