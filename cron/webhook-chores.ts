import pLimit from 'p-limit'
import { deliverDue, POLL_EVERY_MS } from '@/lib/events/webhooks/deliver-due'
import { pruneDeliveries } from '@/lib/events/webhooks/prune-deliveries'
import type { Runtime } from '@/lib/platform/runtime'
import type { Chore } from './chores'
import { isPublishing } from './lanes'
import { pause } from './wait'

const PRUNE_EVERY_MS = 600_000

/** Between two batches, while a cohort and then its first readers need the server's one thread. */
const GIVE_WAY_MS = 200

/** When each process last found nothing to prune. Without it, every cron call would look. */
const prunedAt = new WeakMap<Runtime, number>()

export const WEBHOOK_CHORES: Chore[] = [
  {
    name: 'deliver webhooks',
    everyMs: POLL_EVERY_MS,
    run: (runtime, signal) => deliverDue(runtime, signal, givingWay(runtime, signal)),
  },
  { name: 'prune deliveries', everyMs: PRUNE_EVERY_MS, run: pruneNowAndThen },
]

/** Slows deliveries to a trickle while this process publishes. Stopping them would silence webhooks for a whole lead. */
function givingWay({ db }: Runtime, signal: AbortSignal): () => Promise<void> {
  const oneByOne = pLimit(1)
  let wasPublishing = false
  return () =>
    oneByOne(async () => {
      const publishing = isPublishing(db)
      if (publishing || wasPublishing) await pause(GIVE_WAY_MS, signal)
      wasPublishing = publishing
    })
}

async function pruneNowAndThen(runtime: Runtime): Promise<number | null> {
  if (performance.now() - (prunedAt.get(runtime) ?? -Infinity) < PRUNE_EVERY_MS / 2) return null
  const wait = await pruneDeliveries(runtime)
  if (wait === null) prunedAt.set(runtime, performance.now())
  return wait
}
