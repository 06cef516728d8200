import { expect, test } from 'vitest'
import { HOUR } from '@/test/desk'
import { releasesOn } from '@/test/releases'
import { useDesk } from '@/test/rules'
import { openSiteDesk } from '@/test/site-desk'
import { sweepDue } from '@/test/sweep'
import { openWebhook } from '@/test/webhooks'
import { WEBHOOK_EVENTS } from './events'

const desk = useDesk()
const releases = releasesOn(desk)
const events = WEBHOOK_EVENTS.filter((event) => event.startsWith('release.'))

test("a release's life is told once for each step, whatever its size, and names no account", async () => {
  const pages = await desk.drafts(2)
  const release = await releases.create('Spring', ...pages)
  const { ctx, receiver, types } = await openWebhook(desk.admin, { events: [...events, 'schedule.suspended'] })
  const slack = await openWebhook(desk.admin, { format: 'slack' })
  const { publishAt } = await releases.schedule(release)
  await desk.edit(pages[0]!)
  await releases.confirm(release)
  await releases.cancel(release)
  const { deploymentId } = await releases.publish(release)
  await sweepDue(ctx)

  const steps = ['cancelled', 'confirmed', 'live', 'scheduled', 'scheduled', 'suspended']
  expect(types()).toEqual(steps.map((step) => `release.${step}`))
  const dataOf = (step: string) => receiver.requests.find(({ type }) => type === `release.${step}`)!.data
  for (const step of steps) expect(dataOf(step)).toMatchObject({ releaseId: release.id, name: 'Spring' })
  expect(dataOf('suspended')).toMatchObject({ documentId: pages[0]!.id, cause: 'edited', pages: 1, publishAt })
  expect(dataOf('live')).toMatchObject({ deploymentId, collections: ['news'], pageCount: 2, pages: { length: 2 } })
  expect(receiver.requests.map(({ body }) => body).join()).not.toContain('userId')

  const messages = slack.receiver.requests.map(({ body }) => JSON.parse(body))
  expect(messages.map(({ text }) => text).sort()).toEqual([
    expect.stringMatching(/^Editor cancelled the release Spring\.$/),
    expect.stringMatching(/^Editor completed a deployment\.\nRelease: “Spring”\nNew: “Edited”\nNew: “Page 2”$/),
    expect.stringMatching(/^Writer suspended the release Spring at “Page 1”\.\nThe document was edited/),
  ])
  expect(JSON.stringify(messages)).toContain(`/w/${desk.slug}/releases/${release.id}|Open`)
})

test('on a built site, nobody is told of a release or its pages until the site has followed', async () => {
  const built = await openSiteDesk(desk.db)
  const { create, schedule } = releasesOn(built)
  const { publishAt } = await schedule(await create('Spring', await built.draft(), await built.draft()))
  await built.schedule(await built.draft(), publishAt!)
  const { ctx, receiver, types } = await openWebhook(built.admin, { events: ['release.live', 'document.published'] })
  const servedThen: number[] = []
  receiver.answer = () => (servedThen.push(built.servedFiles().length), 200)

  await sweepDue(ctx)
  await built.pass(HOUR + 1000)
  await desk.db.client.$executeRaw`
    CREATE TRIGGER stuck BEFORE UPDATE ON deployments FOR EACH ROW WHEN (NEW.status = 'live')
    EXECUTE FUNCTION refuse_update()`
  await sweepDue(ctx).finally(() => desk.db.client.$executeRaw`DROP TRIGGER stuck ON deployments`)
  expect([await desk.db.client.livePage.count(), types()]).toEqual([3, []])

  await built.pass(HOUR)
  await sweepDue(ctx)
  expect(types()).toEqual([...Array(3).fill('document.published'), 'release.live'])
  expect(servedThen).toEqual([3, 3, 3, 3])
})
