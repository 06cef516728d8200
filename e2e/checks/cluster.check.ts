import { randomInt } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, type APIRequestContext } from '@playwright/test'
import { pickTime, press } from '@/e2e/support/content'
import { field } from '@/e2e/support/editor'
import { withConnection } from '@/lib/platform/db/connection'
import { MINUTE_MS, wallTimeOf } from '@/lib/platform/time/wall-time'
import { ADMIN, CRON_SECRET } from '@/test/http/api'
import { freePort } from '@/test/launcher'
import { test } from './cluster'

const MINUTES = Number(process.env.PRESSTIME_TEST_MINUTES ?? 2)
const PAGES = 100

/** How long after a call its slot lies. The call has answered by then. */
const AHEAD_MS = 10_000

const sleepUntil = (time: number) => sleep(Math.max(0, time - Date.now()))
const bearer = (secret: string) => ({ authorization: `Bearer ${secret}` })

async function post(request: APIRequestContext, path: string, data: object) {
  const response = await request.post(`/api/v1/workspaces${path}`, { data, headers: bearer(ADMIN.token) })
  await expect(response).toBeOK()
  return response.json()
}

/** Arms a launch, and then edits one page more, which must stay in. */
async function armLaunch(request: APIRequestContext, slot: number): Promise<void> {
  const locales = { en: { title: 'Reviewed', body: 'The text.' } }
  const documents = Array.from({ length: PAGES + 1 }, (_, n) => ({
    collection: 'posts',
    path: `${slot}-${n}`,
    locales,
  }))
  const { items } = await post(request, '/daily/documents/batch', { documents })
  const ids = items.map(({ id }: { id: string }) => id)
  await post(request, '/daily/schedules/bulk', { ids, publishAt: new Date(slot).toISOString(), dryRun: false })
  const data = { expectedVersionId: items[0].versionId, locales: { en: { title: 'Unreviewed', body: 'An edit.' } } }
  const edit = await request.put(`/api/v1/workspaces/daily/documents/${ids[0]}`, { data, headers: bearer(ADMIN.token) })
  await expect(edit).toBeOK()
}

/** Reads until the number of live pages changes. */
async function watchChange(request: APIRequestContext, before: number, slot: number) {
  while (Date.now() < slot + MINUTE_MS) {
    const { total } = await (await request.get('/api/v1/content/daily/posts?limit=1')).json()
    if (total !== before) return { total, lateMs: Date.now() - slot }
    await sleep(5)
  }
  throw new Error('The slot did not go out without a further call.')
}

test('behind nginx and a pooler, on a call a minute, people sign in and slots go out on their instant', async ({
  cluster,
  page,
  context,
  request,
}) => {
  await test.step('the pooled session is in Tokyo, and the disk takes no secret', async () => {
    const { rows } = await withConnection(cluster.pooledUrl, (client) => client.query('SHOW timezone'))
    expect(rows).toEqual([{ TimeZone: 'Asia/Tokyo' }])
    const third = cluster.launch({ PORT: String(await freePort()), AUTH_SECRET: '' })
    expect(await third.ended).toBe(1)
    expect(third.stderr()).toMatch(/^Set AUTH_SECRET, because .*(EROFS|ENOENT)/)
  })

  await test.step('a session holds on both instances, in cookies that are safe', async () => {
    await post(request, '', { slug: 'daily', name: 'The Daily' })
    await post(request, '/daily/collections', { path: 'posts', name: 'Posts' })
    const first = await page.goto('/w/daily/documents')
    expect(first!.headers()['strict-transport-security']).toContain('max-age')
    await page.getByLabel('Email').fill(ADMIN.email)
    await page.getByLabel('Password').fill(ADMIN.password)
    await press(page, 'Sign in')
    await page.waitForURL(`${cluster.url}/w/daily/documents`)

    const cookies = await context.cookies()
    expect(cookies.filter(({ secure }) => !secure)).toEqual([])
    expect(cookies).toContainEqual(
      expect.objectContaining({ name: '__Secure-authjs.session-token', httpOnly: true, sameSite: 'Lax' }),
    )
    await expect(async () => {
      expect((await page.request.get('/api/desk/daily/listSets')).status()).toBe(200)
      const answered = cluster.served().filter((line) => line.includes('/api/desk/daily/listSets'))
      expect(new Set(answered.map((line) => line.split(' ')[0])).size).toBe(2)
    }).toPass({ intervals: [0], timeout: 30_000 })
  })

  await page.getByRole('link', { name: 'Write the first document' }).click()
  await field(page, 'Body').fill('We are here.')
  await field(page, 'Title').fill('Hello')
  await press(page, 'Schedule publication')
  await expect(page.getByRole('dialog')).toBeVisible()

  const start = Math.ceil(Date.now() / 1000) * 1000 + 20_000
  const calls = Array.from({ length: MINUTES }, (_, minute) => start + minute * MINUTE_MS + randomInt(60) * 1000)
  let live = 0
  for (const [minute, due] of calls.entries()) {
    // A call early in its minute waits for the slot before it, and for its own to be armed.
    const call = Math.max(due, Math.ceil(Date.now() / 1000) * 1000 + 5000)
    const slot = call + AHEAD_MS
    if (minute === 0) {
      const [day, time] = wallTimeOf(slot, 'Europe/London').split('T')
      await pickTime(page, day!, time!)
      await page.keyboard.press('Enter')
      await expect(page.getByRole('dialog')).toBeHidden()
    }
    await armLaunch(request, slot)

    await sleepUntil(call)
    const answer = await request.get('/api/cron/sweep', { headers: bearer(CRON_SECRET) })
    expect(await answer.json()).toEqual({ published: 0, failed: 0 })
    await sleepUntil(slot - 1000)
    const { total, lateMs } = await watchChange(request, live, slot)
    live += PAGES + (minute === 0 ? 1 : 0)
    expect(total, 'all of the launch, and not the edited page').toBe(live)
    expect(lateMs, 'never early').toBeGreaterThanOrEqual(0)
    console.log(
      `Called at second ${((call - start) / 1000) % 60}: a reader had the slot ${lateMs} ms after its instant.`,
    )
  }

  await expect(await request.get('/site/daily/posts/hello')).toBeOK()
  await expect(await request.get('/site/_assets/site.css')).toBeOK()
  await expect(await request.get('/api/health/scheduler')).toBeOK()
  for (const instance of cluster.instances) {
    expect(instance.stderr()).toBe('')
    expect(instance.stdout()).not.toMatch(/"level":"(warn|error)"/)
  }
})
