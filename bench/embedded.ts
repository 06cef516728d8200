import type { PostgresServer } from '@/test/postgres-server'
import { withApp } from './app'
import { lookAtList, sightingFigure, watch } from './reader'
import { count, ms, type Report } from './report'
import { pageContent } from './stage'
import { WEBHOOK } from './webhook'

const SIZE = 1_000

/** The embedded database has one owner, so here even the pages arrive over HTTP. */
export function embedded(_server: PostgresServer, report: Report): Promise<void> {
  return withApp({}, async ({ url, call }) => {
    const api = '/api/v1/workspaces/small'
    await call('POST', '/api/v1/workspaces', { slug: 'small', name: 'Small' })
    await call('POST', `${api}/collections`, { path: 'news', name: 'News' })
    await call('POST', `${api}/webhooks`, WEBHOOK)
    const documents = Array.from({ length: SIZE }, (_, index) => ({
      collection: 'news',
      set: 'All',
      ...pageContent(index, 1),
    }))
    await call('POST', `${api}/documents/batch`, { documents })

    const cohort = { url, workspace: 'small', size: SIZE, version: 1, slot: Date.now() + 5_000 }
    await call('POST', `${api}/schedules/bulk`, { set: 'All', publishAt: new Date(cohort.slot), dryRun: false })
    const sighting = await watch(cohort, lookAtList(cohort))

    const work = `A cohort of ${count(SIZE)} on the embedded database`
    report(sightingFigure(work, `${ms(sighting.lateMs)} late`, 1_000, [sighting]))
  })
}
