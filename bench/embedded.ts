import { setTimeout as sleep } from 'node:timers/promises'
import { createClient } from '@/lib/api/client/index'
import type { PostgresServer } from '@/test/postgres-server'
import { TOKEN, withApp, type App } from './app'
import { FORMATS, postsOf } from './import'
import { addWorkspace } from './live-site'
import { lookAtList, sightingFigure, watch } from './reader'
import { count, ms, timed, within, type Figure, type Report } from './report'
import { pageContent } from './stage'

const SIZE = 1_000
const WORKSPACES = 100
const POSTS = 3_000

/** The embedded database has one owner, so here even the pages arrive over HTTP. */
export function embedded(_server: PostgresServer, report: Report): Promise<void> {
  return withApp({}, async (app) => {
    for (const scenario of [cohort, duringImport, crowd]) report(await scenario(app))
  })
}

async function cohort(app: App): Promise<Figure> {
  const api = await addWorkspace(app, 'small')
  await addSet(app, api, 0, SIZE)
  const cohort = { url: app.url, workspace: 'small', size: SIZE, version: 1, slot: Date.now() + 5_000 }
  await armSet(app, api, 0, cohort.slot)
  const sighting = await watch(cohort, lookAtList(cohort))
  return sightingFigure(`A cohort of ${count(SIZE)} on the embedded database`, `${ms(sighting.lateMs)} late`, 1_000, [
    sighting,
  ])
}

async function duringImport(app: App): Promise<Figure> {
  const api = await addWorkspace(app, 'quiet')
  await addWorkspace(app, 'importing')
  const file = await FORMATS.WordPress(postsOf(POSTS))
  const slots = Array.from({ length: 6 }, (_, index) => Date.now() + 3_000 + index * 2_100)
  for (const [index, slot] of slots.entries())
    await addSet(app, api, index, 1).then(() => armSet(app, api, index, slot))

  const client = createClient({ url: app.url, token: TOKEN, workspace: 'importing' })
  const took = await timed(() => client.import(file, { collection: 'news', backdate: true, dryRun: false }))
  const lateMs = await latestCommit(app, slots, slots.length)
  return {
    work: `${slots.length} slots during an import of ${count(POSTS)} posts, embedded`,
    measured: `the latest ${ms(lateMs)} late; the import took ${ms(took)}`,
    target: within(250, lateMs),
  }
}

async function crowd(app: App): Promise<Figure> {
  const apis: string[] = []
  while (apis.length < WORKSPACES) apis.push(await addWorkspace(app, `workspace-${apis.length}`))
  for (const api of apis) await addSet(app, api, 0, 5)
  const slot = Date.now() + 10_000
  for (const api of apis) await armSet(app, api, 0, slot)
  return {
    work: `${WORKSPACES} workspaces with 5 pages each in one slot, embedded`,
    measured: `the last ${ms(await latestCommit(app, [slot], WORKSPACES))} late`,
  }
}

/** Writes drafts from `page-{first}` on, in a set that is named after the first. */
async function addSet({ call }: App, api: string, first: number, pages: number): Promise<void> {
  const common = { collection: 'news', set: `Set ${first}` }
  const documents = Array.from({ length: pages }, (_, index) => ({ ...common, ...pageContent(first + index, 1) }))
  await call('POST', `${api}/documents/batch`, { documents })
}

async function armSet({ call }: App, api: string, first: number, slot: number): Promise<void> {
  await call('POST', `${api}/schedules/bulk`, { set: `Set ${first}`, publishAt: new Date(slot), dryRun: false })
}

/** Waits for the log to tell of so many commits in these slots, and gives how late the latest was. */
async function latestCommit(app: App, slots: number[], commits: number): Promise<number> {
  const timeOf = (value: unknown): number => Date.parse(String(value))
  while (Date.now() < Math.max(...slots) + 60_000) {
    await sleep(1_000)
    const lines = app
      .log()
      .filter(({ msg, plannedAt }) => msg === 'deployment live' && slots.includes(timeOf(plannedAt)))
    if (lines.length >= commits)
      return Math.max(...lines.map(({ time, plannedAt }) => timeOf(time) - timeOf(plannedAt)))
  }
  return Infinity
}
