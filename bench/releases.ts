import { v7 as uuid } from 'uuid'
import { createDocument } from '@/lib/editing/documents/create-documents'
import { getDocument } from '@/lib/editing/documents/get-document'
import { saveDocument } from '@/lib/editing/documents/save-document'
import type { Context } from '@/lib/identity/access/context'
import { batches } from '@/lib/platform/batches'
import { createRelease } from '@/lib/publishing/releases/create-release'
import { getReleaseSummary } from '@/lib/publishing/releases/get-release'
import { scheduleRelease } from '@/lib/publishing/releases/schedule-release'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp, type App } from './app'
import { cohortFigure, measureCohort } from './on-the-instant'
import { count, ms, percentile, timed, within, type Report } from './report'
import { signIn } from './sign-in'
import { newIds, pageContent, settle, withStage, writeDrafts } from './stage'

const [SMALL, LARGE] = [10_000, 100_000]
const [WARM_UPS, REQUESTS] = [10, 60]

/** A release of 100,000 pages as it is filled, looked at, edited and published, and then one that updates them all. */
export async function releases(server: PostgresServer, report: Report): Promise<void> {
  await withStage(server, async (stage) => {
    const [ctx, ids] = [await stage.workspace('release'), newIds(LARGE)]
    for (const version of [1, 2]) {
      await writeDrafts(ctx, ids, version)
      await settle(stage.databaseUrl)
      const { id: releaseId } = await createRelease(ctx, { name: 'Launch' })
      await withApp({ DATABASE_URL: stage.databaseUrl, PRESSTIME_TICKER: 'off' }, async (app) => {
        await measureFilling(app, releaseId, ids, version === 1 ? 'new pages' : 'updates', report)
        if (version === 2) await measureScreens(app, releaseId, report)
      })
      if (version === 2) await measureSaves(ctx, releaseId, ids, report)

      async function arm(_: Context, __: string[], slot: number): Promise<void> {
        const { fingerprint: expectedFingerprint } = await getReleaseSummary(ctx, { releaseId })
        await scheduleRelease(ctx, { releaseId, expectedFingerprint, publishAt: new Date(slot).toISOString() })
      }
      const work = `Release of ${count(LARGE)}, ${version === 1 ? 'first publication' : 'update'}`
      report(cohortFigure(work, [await measureCohort(stage, ctx, ids, version, arm)]))
    }
  })
}

async function measureFilling(app: App, id: string, ids: string[], what: string, report: Report): Promise<void> {
  const path = `/api/v1/workspaces/release/releases/${id}`
  const adding: number[] = []
  const checking: number[] = []
  // A server loads the API's code with its first call.
  await app.call('GET', path)
  for (const batch of batches(ids, SMALL)) {
    adding.push(await timed(() => app.call('POST', `${path}/items`, { ids: batch })))
    while (checking.length < 3) checking.push(await timed(() => app.call('GET', path)))
  }
  const [add, check] = [Math.max(...adding), Math.max(...checking)]
  report({
    work: `Adding ${count(SMALL)} ${what} to a release, slowest of ${adding.length}`,
    measured: ms(add),
    target: within(2_000, add),
  })
  report({
    work: `The readiness of ${count(SMALL)} ${what}, slowest of 3`,
    measured: ms(check),
    target: within(2_000, check),
  })
}

async function measureScreens({ url }: App, id: string, report: Report): Promise<void> {
  const cookie = await signIn(url)
  for (const [name, path] of [
    ["A release's screen", `releases/${id}`],
    ['The list of releases', 'releases'],
  ]) {
    async function load(): Promise<void> {
      const response = await fetch(`${url}/w/release/${path}`, { headers: { cookie }, redirect: 'manual' })
      if (response.status !== 200) throw new Error(`${name} answered ${response.status}.`)
      await response.arrayBuffer()
    }
    const times: number[] = []
    while (times.length < WARM_UPS + REQUESTS) times.push(await timed(load))
    const p95 = percentile(times.slice(WARM_UPS), 0.95)
    report({ work: `${name} at ${count(LARGE)} items`, measured: ms(p95), target: within(200, p95) })
  }
}

/** Saves in the large release, in turns with plain saves of pages that are in none. Each changes the byline. */
async function measureSaves(ctx: Context, release: string, ids: string[], report: Report): Promise<void> {
  const { id: plainId } = await createDocument(ctx, { collection: 'news', ...pageContent(-1, 1), path: 'plain' })
  async function save(documentId: string, release?: string): Promise<number> {
    const { versionId: expectedVersionId } = await getDocument(ctx, { documentId, release })
    return timed(() => saveDocument(ctx, { documentId, release, expectedVersionId, byline: uuid() }))
  }
  const [inRelease, plain]: [number[], number[]] = [[], []]
  for (const id of ids.slice(1, REQUESTS + 1)) {
    inRelease.push(await save(id, release))
    plain.push(await save(plainId))
  }
  const [large, usual] = [percentile(inRelease, 0.5), percentile(plain, 0.5)]
  report({
    work: `A save in a release of ${count(LARGE)}, median of ${REQUESTS}`,
    measured: `${ms(large)}, ${(large / usual).toFixed(2)} times the ${ms(usual)} of a plain save`,
    target: { text: '2 times', met: large <= 2 * usual },
  })
}
