import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp, type App } from './app'
import { addLivePages, addWorkspace } from './live-site'
import { count, type Report } from './report'
import { signIn } from './sign-in'
import { pageContent } from './stage'
import { readInCrowd } from './wrk'

const TARGET_MB = 500

/** Long enough for idle threads to end, and for V8 to collect what a start leaves behind. */
const REST_MS = 40_000

const MINUTES = 10
const PAGES = 100_000

/** The default install, on the embedded database, once it has published a page and served it and the desk. */
export async function memory(_server: PostgresServer, report: Report): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), 'presstime-bench-'))
  try {
    for (const [round, start] of ['its first start', 'a restart'].entries()) {
      await withApp({ PRESSTIME_DATA_DIR: dataDir }, async (app) => {
        await use(app, `desk-${round}`)
        await sleep(REST_MS)
        const processes = familyOf(app.pid)
        const each = processes.map((pid) => megabytes(pid, 'Rss'))
        const [resident, proportional] = [sum(each), sum(processes.map((pid) => megabytes(pid, 'Pss')))]
        report({
          work: `Memory at rest after ${start}, all processes`,
          measured: `${count(resident)} MB resident (${each.map(count).join(' + ')}), or ${count(proportional)} MB with shared pages divided`,
          target: { text: `${TARGET_MB} MB`, met: resident <= TARGET_MB },
        })
      })
    }
  } finally {
    rmSync(dataDir, { recursive: true })
  }
}

/** The default install under readers who never ask for what it has kept, and others who always do. */
export function endurance(_server: PostgresServer, report: Report): Promise<void> {
  return withApp({}, async (app) => {
    await addWorkspace(app, 'large')
    await addLivePages(app, 'large', PAGES)
    const site = `${app.url}/site/large`
    const samples: number[] = []
    let requests = 0
    while (samples.length < MINUTES) {
      const crowds = await Promise.all([
        readInCrowd(`${site}/news/page-`, { seconds: 60, pages: PAGES }),
        readInCrowd(`${site}/feed.xml`, { seconds: 60, connections: 8 }),
      ])
      requests += 60 * sum(crowds.map(({ perSecond }) => perSecond))
      samples.push(sum(familyOf(app.pid).map((pid) => megabytes(pid, 'Rss'))))
    }
    const [first, second] = [samples.slice(0, MINUTES / 2), samples.slice(MINUTES / 2)]
    report({
      work: `Memory under ${MINUTES} minutes of readers, all processes`,
      measured: `${samples.map(count).join(', ')} MB by the minute, over ${count(requests)} requests`,
      target: { text: 'the second half within 5% of the first', met: Math.max(...second) <= 1.05 * Math.max(...first) },
    })
  })
}

async function use({ url, call }: App, slug: string): Promise<void> {
  const api = `/api/v1/workspaces/${slug}`
  await call('POST', '/api/v1/workspaces', { slug, name: slug })
  await call('POST', `${api}/collections`, { path: 'news', name: 'News' })
  const { id, versionId } = await call<{ id: string; versionId: string }>('POST', `${api}/documents`, {
    collection: 'news',
    ...pageContent(0, 1),
  })
  await call('PUT', `${api}/documents/${id}/schedule`, {
    expectedVersionId: versionId,
    publishAt: new Date(0),
    backdate: true,
  })
  await call('GET', '/api/cron/sweep')

  const cookie = await signIn(url)
  for (const path of [`/w/${slug}/documents`, `/w/${slug}/documents/${id}`, `/site/${slug}/news/page-0`]) {
    const response = await fetch(url + path, { headers: { cookie }, redirect: 'manual' })
    if (response.status !== 200) throw new Error(`${path} answered ${response.status}.`)
    await response.arrayBuffer()
  }
}

/** A process and all of its descendants, as Linux lists them. */
function familyOf(pid: number): number[] {
  const children = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map(Number)
    .filter((other) => parentOf(other) === pid)
  return [pid, ...children.flatMap(familyOf)]
}

function parentOf(pid: number): number | undefined {
  try {
    return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])
  } catch {
    // It has ended since it was listed.
    return undefined
  }
}

function megabytes(pid: number, measure: 'Rss' | 'Pss'): number {
  return (
    Number(new RegExp(`^${measure}:\\s*(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1]) /
    1024
  )
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0)
}
