import { pngOfSize } from '@/test/png'
import type { PostgresServer } from '@/test/postgres-server'
import type { App } from './app'
import { withFloor, type CopyToFloor } from './floor'
import { addLiveImage, addLivePages, addWorkspace, DATABASES, withAppOn } from './live-site'
import { count, percentile, type Report } from './report'
import { readInCrowd } from './wrk'

const [SMALL, LARGE] = [1_000, 100_000]
const [ROUNDS, WARM_UP_SECONDS, SPREAD_SECONDS] = [5, 2, 4]

/** The share of the floor that each database must reach. */
const SHARES = { PostgreSQL: 3, embedded: 6 }

/** Measured in turns, the floor was 248 times as quick as 0.1.0, and the target is five times 0.1.0's rate. */
const UNCACHED_SHARE = 49

const KINDS = {
  'A page': '/site/{ws}/news/page-7',
  'The index': '/site/{ws}',
  'The feed': '/site/{ws}/feed.xml',
  'An item of the content API': '/api/v1/content/{ws}/news/page-7',
  'A list of the content API': '/api/v1/content/{ws}/news',
}

/** Crowds of readers, each beside the floor for the same bytes. */
export function readers(server: PostgresServer, report: Report): Promise<void> {
  return withFloor(server.url(), async (copyToFloor) => {
    for (const database of DATABASES) {
      await withAppOn(server, database, async (app) => {
        const measure = measurer(app, copyToFloor, report)
        for (const size of [SMALL, LARGE]) {
          const slug = `pages-${size}`
          const api = await addWorkspace(app, slug)
          await addLivePages(app, slug, size)
          for (const [kind, path] of Object.entries(KINDS)) {
            await measure(`${kind} among ${count(size)}, ${database}`, path.replace('{ws}', slug), SHARES[database])
          }
          if (size === LARGE) {
            const share = database === 'PostgreSQL' ? UNCACHED_SHARE : undefined
            await measure(`Each of ${count(size)} pages in turn, ${database}`, `/site/${slug}/news/page-`, share, size)
          } else if (database === 'PostgreSQL') {
            await measure('The sitemap of 1,000', `/site/${slug}/sitemap.xml`)
            await measure('An image of 100 kB', await addLiveImage(app, api, pngOfSize(100_000)))
            await measure('A 404', `/site/${slug}/news/missing`)
          }
        }
      })
    }
  })
}

/** `share` makes the target that fraction of the floor. With `pages`, each request adds another number to the path. */
type Measure = (work: string, path: string, share?: number, pages?: number) => Promise<void>

function measurer(app: App, copyToFloor: CopyToFloor, report: Report): Measure {
  return async (work, path, share, pages) => {
    const url = app.url + path
    const floor = await copyToFloor(pages ? `${url}0` : url)
    const isMissing = path.endsWith('missing')
    async function rate(address: string, seconds: number, spread?: number): Promise<number> {
      return (await readInCrowd(address, { seconds, pages: spread, isMissing })).perSecond
    }
    await rate(url, pages ? SPREAD_SECONDS : WARM_UP_SECONDS, pages)
    // They take turns, since a machine's speed drifts.
    const [floors, rates]: [number[], number[]] = [[], []]
    while (rates.length < ROUNDS) {
      floors.push(await rate(floor.url, 1))
      rates.push(await rate(url, pages ? SPREAD_SECONDS : 1, pages))
    }
    const [least, ours] = [percentile(floors, 0.5), percentile(rates, 0.5)]
    report({
      work,
      measured: `${count(ours)} a second, ${((100 * ours) / least).toFixed(1)}% of the floor's ${count(least)} for ${count(floor.bytes)} bytes`,
      target: share ? { text: `1/${share} of the floor`, met: ours >= least / share } : undefined,
    })
  }
}
