import { tendSite, type Tending } from './tend-site'

/** A cron call answers after this long, though a build that is due may still be running. */
const PATIENCE_MS = 20_000

export interface Tended {
  isCaughtUp: () => boolean
  isDone: () => boolean
  /** Stops every site's loop gracefully, and waits for them. */
  close: () => Promise<void>
}

/** Starts the loop of every built site, beside a sweep's other work. `wake` is told when either answer may have changed. */
export function tendSites(tending: Omit<Tending, 'onCaughtUp'>, wake: () => void): Tended {
  const { config } = tending.runtime
  const sites = config.scheduledPublication.enabled ? Object.entries(config.sites) : []
  const answerBy = performance.now() + PATIENCE_MS
  const stop = new AbortController()
  const signal = sites.length > 0 ? AbortSignal.any([tending.signal, stop.signal]) : stop.signal
  const behind = new Set(sites.map(([slug]) => slug))
  const running = new Set(behind)

  const loops = sites.map(async ([slug, site]) => {
    const onCaughtUp = (): void => void (behind.delete(slug) && wake())
    await tendSite({ ...tending, signal, onCaughtUp }, slug, site)
    running.delete(slug)
    wake()
  })
  return {
    isCaughtUp: () => behind.size === 0 || performance.now() > answerBy,
    isDone: () => running.size === 0,
    async close() {
      stop.abort()
      await Promise.all(loops)
    },
  }
}
