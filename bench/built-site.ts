import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { listDeployments } from '@/lib/publishing/deployments/deployments'
import { makeSite } from '@/test/built-site'
import type { PostgresServer } from '@/test/postgres-server'
import { withApp } from './app'
import { sightingFigure, watch } from './reader'
import { count, ms, within, type Report } from './report'
import { armAll, newIds, withStage, writeDrafts } from './stage'

const SIZES = [1, 5_000]

/** A site on the `command` driver with a local repository. The reader watches the folder that a web server would serve. */
export async function builtSite(server: PostgresServer, report: Report): Promise<void> {
  for (const size of SIZES) {
    const site = makeSite()
    const config = join(site.folder, 'config.mjs')
    writeFileSync(config, `export default ${JSON.stringify({ sites: { built: site.config() } })}`)
    const has = (index: number): boolean => existsSync(join(site.releasesDir, `current/news/page-${index}.md`))

    await withStage(server, async (stage) => {
      const [ctx, ids] = [await stage.workspace('built'), newIds(size)]
      await writeDrafts(ctx, ids, 1)
      await withApp({ DATABASE_URL: stage.databaseUrl, PRESSTIME_CONFIG: config }, async ({ url }) => {
        const slot = Date.now() + 6_037 + size * 7
        await armAll(ctx, ids, slot)
        const cohort = { url, workspace: 'built', size, version: 1, slot }
        const seen = await watch(cohort, () => Promise.resolve(!has(0) ? 'old' : has(size - 1) ? 'new' : 'partial'))
        report(sightingFigure(`A built site of ${count(size)} switches`, `${ms(seen.lateMs)} late`, 250, [seen]))

        const [started, committed] = ((await listDeployments(ctx, {})).items[0]?.steps ?? []).map(({ at }) =>
          Date.parse(at),
        )
        const tookMs = Number(committed) - Number(started)
        report({ work: `Preparing the commit of ${count(size)}`, measured: ms(tookMs), target: within(15_000, tookMs) })
      })
    }).finally(site.remove)
  }
}
