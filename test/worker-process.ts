import { stopSweeping } from '@/cron/shutdown'
import { startTicker } from '@/cron/ticker'
import { log } from '@/lib/platform/log'
import { getRuntime } from '@/lib/platform/runtime'

// A server without Next.js: the same runtime, ticker and shutdown, at a fraction of the cost to start.
const runtime = await getRuntime()
process.on('disconnect', () => process.exit(1))
process.on('SIGTERM', async () => {
  const stopped = stopSweeping()
  log.info('stopping')
  await stopped
  await runtime.db.close()
  process.exit(0)
})
startTicker(runtime)
log.info('started')
