import { onTestFinished } from 'vitest'
import type { Database } from '@/lib/platform/db/database'
import { makeSite } from './built-site'
import { takeClock } from './clock'
import { HOUR, openDesk } from './desk'
import { withChecks } from './rules'
import { sweepDue } from './sweep'

export type SiteDesk = Awaited<ReturnType<typeof openSiteDesk>>

/** A desk whose site is built two hours ahead. Time passes by the database's clock, since a build holds its pages' dates. */
export async function openSiteDesk(db: Database, { site: changes = {}, build = {}, hooks = {} } = {}) {
  const site = makeSite()
  onTestFinished(site.remove)
  const config = { hooks, sites: { built: site.config({ buildAheadSeconds: (2 * HOUR) / 1000, ...changes }, build) } }
  const desk = withChecks(await openDesk(db, { slug: 'built', config }))
  const clock = await takeClock(db)
  const pass = async (ms: number) => clock.runFrom(await desk.fromNow(ms))
  const sweep = () => sweepDue(desk.runtime)

  return {
    ...desk,
    site,
    config,
    pass,
    sweep,
    async sweepLater(ms = HOUR + 1000) {
      await pass(ms)
      return sweep()
    },
    /** A page that is live, on the site too. */
    async livePage(overrides?: Parameters<typeof desk.draft>[0]) {
      const page = await desk.publish(await desk.draft(overrides))
      await sweep()
      return page
    },
    servedFiles: () => Object.keys(site.served()),
  }
}
