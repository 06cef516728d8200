import { createApi } from '@/test/http/api'
import type { App } from './support/app'
import { BACKDATED, deskAt, inMinutes, stopClock } from './support/desk-at'
import { expect, hasServer, test } from './support/fixtures'

/** Everything that the server printed once it was ready, each line of which must be JSON. */
function eventsOf({ launcher }: App) {
  const lines = launcher.stdout().split('\n').slice(0, -1)
  const first = lines.findIndex((line) => line.startsWith('{'))
  return first < 0 ? [] : lines.slice(first).map((line) => JSON.parse(line))
}

test('a post whose instant passed while the app was stopped goes out at the start, and the next on time', async ({
  startApp,
}) => {
  test.skip(!hasServer)
  const app = await startApp()
  const desk = await deskAt(app)
  const missed = await desk.schedule('missed', { publishAt: inMinutes(60) })
  const next = await desk.schedule('next', { publishAt: inMinutes(61) })
  await app.stop()
  await stopClock(app, missed.publishAt, 45_000)
  await app.start()
  await expect.poll(desk.livePaths).toEqual(['missed'])

  await stopClock(app, next.publishAt)
  await expect.poll(desk.livePaths).toEqual(['missed', 'next'])
  expect((await desk.api.get('/deployments')).items).toMatchObject([
    { plannedAt: next.publishAt, lateMs: 0 },
    { plannedAt: missed.publishAt, lateMs: 45_000 },
  ])
})

test('across three zones, a post moved later through a second instance appears only at its final instant', async ({
  startApp,
  page,
}) => {
  test.skip(!hasServer)
  const first = await startApp()
  const second = await startApp({ database: first, env: { TZ: 'Pacific/Auckland' } })
  const desk = await deskAt(first)
  const at = (time: string) => ({ wallTime: `2099-07-01T${time}`, timeZone: 'Europe/London' })
  const { documentId, versionId } = await desk.schedule('moved', at('09:00'))
  await desk.schedule('stays', at('09:00'))
  await desk.schedule('just-before', at('09:59:59.999'))
  await stopClock(first, '2099-07-01T07:59:55Z')

  const api = createApi(`${second.url}/api/v1/workspaces/${desk.slug}`)
  await api.put(`/documents/${documentId}/schedule`, { ...at('10:00'), expectedVersionId: versionId })
  const open = async () => (await page.goto(`${first.url}/site/${desk.slug}/posts/moved`))!.status()

  await stopClock(first, '2099-07-01T08:00:00Z')
  await expect.poll(desk.livePaths).toEqual(['stays'])
  await stopClock(first, '2099-07-01T08:59:59.999Z')
  await expect.poll(desk.livePaths).toEqual(['just-before', 'stays'])
  expect(await open()).toBe(404)
  await stopClock(first, '2099-07-01T09:00:00Z')
  await expect.poll(open).toBe(200)
  expect(await desk.publications()).toBe(3)
})

test("the config module's hooks run with no new build, and each outcome is a line of JSON", async ({ startApp }) => {
  const app = await startApp({
    config: `export default { hooks: {
      beforeStatusChange({ path }) { if (path === 'unsourced') throw new Error('It names no source.') },
      afterStatusChange({ path, to, actor }) { console.log(JSON.stringify({ msg: 'heard', path, to, by: actor.name })) },
    } }`,
  })
  expect(app.launcher.stdout()).not.toContain('Building')
  const desk = await deskAt(app)
  await desk.schedule('sourced', BACKDATED)
  await app.launcher.printed(/"heard"/)
  await desk.schedule('unsourced', BACKDATED)
  await app.launcher.printed(/"deployment failed".*\n/)

  const [failed, live] = (await desk.api.get('/deployments')).items
  const held = { workspace: desk.slug, deploymentId: failed.id, pages: 1, reason: failed.error }
  expect(failed.error).toBe('The beforeStatusChange hook stopped it: It names no source.')
  // The hook prints for itself, and so in no fixed order with the log.
  const printedBy = (hook: boolean) => eventsOf(app).filter(({ msg }) => (msg === 'heard') === hook)
  expect(printedBy(true)).toEqual([{ msg: 'heard', path: 'sourced', to: 'published', by: 'System' }])
  expect(printedBy(false)).toMatchObject([
    { level: 'info', msg: 'deployment live', deploymentId: live.id, pages: 1, lateMs: live.lateMs },
    { level: 'warn', msg: 'pages held back', attempt: 1, ...held },
    { level: 'warn', msg: 'pages held back', attempt: 2, ...held },
    { level: 'error', msg: 'deployment failed', attempt: 3, ...held },
  ])
  expect(await desk.livePaths()).toEqual(['sourced'])
})
