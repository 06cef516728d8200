import { setTimeout as sleep } from 'node:timers/promises'
import type { TestWorkspace } from '@/test/http/workspace'
import { expect, test } from './support/fixtures'

const WORD = 'quillwort'
const PATH = '案内/café'

/** Long enough for the reads before the instant on a busy machine. */
const LEAD_MS = 8_000

/** From this long before the instant, which covers the cohort's transaction, the reads follow closely. */
const CLOSE_WATCH_MS = 2_500

async function createPost({ api }: TestWorkspace) {
  const en = { title: `The ${WORD}`, body: `A *${WORD}*.<img src="x" onerror="document.title = 'ran'">` }
  const fr = { title: 'Un isoète', body: 'Un isoète.' }
  return api.post('/documents', { collection: 'posts', path: `${PATH}/${WORD}`, locales: { en, fr } })
}

async function schedulePost(workspace: TestWorkspace): Promise<number> {
  const { id, versionId } = await createPost(workspace)
  const instant = Date.now() + LEAD_MS
  const publishAt = new Date(instant).toISOString()
  await workspace.api.put(`/documents/${id}/schedule`, { publishAt, expectedVersionId: versionId })
  return instant
}

/** Whether each way of reading shows the word to someone who is signed out. */
function sightings({ app, slug }: TestWorkspace): Promise<boolean[]> {
  const posts = ['/posts', `/posts/${PATH}/${WORD}`]
  const addresses = [
    ...['', '/feed.xml', '/sitemap.xml', ...posts].map((rest) => `${app.url}/site/${slug}${rest}`),
    ...posts.map((rest) => `${app.url}/api/v1/content/${slug}${rest}`),
  ]
  return Promise.all(addresses.map(async (address) => (await (await fetch(address)).text()).includes(WORD)))
}

test('no read shows a scheduled post before its instant, and every read does once one has', async ({ workspace }) => {
  const instant = await schedulePost(workspace)
  async function isShown() {
    const seen = (await sightings(workspace)).includes(true)
    return seen && Date.now() < instant ? Promise.reject(new Error('It was shown early.')) : seen
  }
  while (Date.now() < instant - CLOSE_WATCH_MS) await Promise.all([isShown(), sleep(1_000)])
  await expect.poll(isShown, { intervals: [100], timeout: 60_000 }).toBe(true)
  expect(await sightings(workspace)).not.toContain(false)
})

test('a reader browses a styled site that has no scripts', async ({ workspace, page }) => {
  const { id, versionId } = await createPost(workspace)
  await workspace.api.post(`/documents/${id}/status`, { status: 'published', expectedVersionId: versionId })

  await page.goto(`/site/${workspace.slug}`)
  await page.getByRole('link', { name: `The ${WORD}` }).click()
  await expect(page).toHaveTitle(`The ${WORD} · Newsroom`)
  await expect(page.locator('script, [onerror]')).toHaveCount(0)
  for (const family of ['Source Serif 4 Variable', 'Inter Variable']) {
    expect(await page.evaluate(async (name) => (await document.fonts.load(`1em "${name}"`)).length, family)).toBe(1)
  }

  await page.getByRole('link', { name: 'français' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Un isoète')
})
