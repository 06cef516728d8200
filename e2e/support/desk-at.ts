import { randomUUID } from 'node:crypto'
import { takeClock } from '@/test/clock'
import { createApi } from '@/test/http/api'
import type { SharedApp } from './app'

/** A new workspace on an app, reached only as a client and a reader reach it. */
export async function deskAt(app: SharedApp) {
  const slug = `desk-${randomUUID().slice(0, 8)}`
  await createApi(`${app.url}/api/v1`).post('/workspaces', { slug, name: 'Newsroom' })
  const api = createApi(`${app.url}/api/v1/workspaces/${slug}`)
  await api.post('/collections', { path: 'posts', name: 'Posts' })

  return {
    slug,
    api,
    async schedule(path: string, time: object) {
      const locales = { en: { title: path, body: 'Its text.' } }
      const { id, versionId } = await api.post('/documents', { collection: 'posts', path, locales })
      return api.put(`/documents/${id}/schedule`, { ...time, expectedVersionId: versionId })
    },
    async livePaths(): Promise<string[]> {
      const { items } = await (await fetch(`${app.url}/api/v1/content/${slug}/posts`)).json()
      return items.map(({ path }: { path: string }) => path).sort()
    },
    publications: async () => (await api.get('/audit?action=document.published')).total,
  }
}

export const BACKDATED = { publishAt: '2019-03-01T09:00:00.000Z', backdate: true }

export const inMinutes = (minutes: number) => new Date(Date.now() + minutes * 60_000).toISOString()

/** Stops the clock of the app's database, which must be on a server. */
export function stopClock(app: SharedApp, instant: string, plusMs = 0) {
  return app.withRuntime(async ({ db }) => (await takeClock(db)).stopAt(instant, plusMs))
}
