import { beforeEach, expect, test } from 'vitest'
import { notingHooks } from '@/test/changes'
import { useDatabase } from '@/test/database'
import { HOUR } from '@/test/desk'
import { releasesOn } from '@/test/releases'
import { openSiteDesk } from '@/test/site-desk'

const database = useDatabase()
beforeEach(database.empty)

test('a built site gets a release with its slot in one switch, and none that has lost its base', async () => {
  const { hooks, after } = notingHooks()
  const desk = await openSiteDesk(database.db, { hooks })
  const releases = releasesOn(desk)
  const [old, shared] = [await desk.draft({ path: 'old' }), await desk.draft({ path: 'shared' })]
  await releases.publish(await releases.create('First', old, shared))
  await desk.sweep()

  const publishAt = await desk.fromNow(4 * HOUR)
  const launch = await releases.create('Launch', await desk.draft({ path: 'new' }))
  await releases.takeDown(launch, old)
  await releases.schedule(launch, publishAt)
  await desk.schedule(await desk.draft({ path: 'bystander' }), publishAt)
  const [held, later] = [await releases.create('Held'), await releases.create('Later')]
  await releases.write(shared, held, 'Not out yet.')
  await releases.write(shared, later, (body) => `${body} More.`)
  await releases.schedule(held, 3 * HOUR)
  await releases.schedule(later, publishAt)
  await releases.pin(held, await desk.draft())

  after.length = 0
  await desk.sweepLater(3 * HOUR)
  expect(await releases.stateOf(launch)).toBe('armed')
  await desk.sweepLater()
  expect(
    desk
      .servedFiles()
      .map((file) => /(\w+)\.md$/.exec(file)![1])
      .sort(),
  ).toEqual(['bystander', 'new', 'shared'])
  expect(JSON.stringify(desk.site.served())).not.toContain('Not out yet')
  expect([await releases.stateOf(launch), await releases.stateOf(later)]).toEqual(['live', 'needs_reconfirm'])
  expect([after.length, await desk.db.client.build.count()]).toEqual([3, 2])
})

test('overdue releases of one page reach a built site in one build, with the date of the first', async () => {
  const desk = await openSiteDesk(database.db)
  const releases = releasesOn(desk)
  const page = await desk.draft()
  const [first, second] = [await releases.create('First', page), await releases.create('Second')]
  await releases.write(page, second, 'The second text.')
  const { publishAt } = await releases.schedule(first)
  await releases.schedule(second, 2 * HOUR)
  await desk.sweepLater(3 * HOUR)
  expect(Object.values(desk.site.served())).toEqual([expect.stringContaining('The second text.')])
  expect([(await desk.reload(page)).publishedAt, await desk.db.client.build.count()]).toEqual([publishAt, 1])
})
