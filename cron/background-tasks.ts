import pLimit from 'p-limit'
import { createNotices } from '@/lib/events/notices/create-notices'
import { sendNotices } from '@/lib/events/notices/mail/send-notices'
import { maintainNotices } from '@/lib/events/notices/maintain-notices'
import { pingHeartbeat } from '@/lib/events/notices/ping-heartbeat'
import { deliverDue, POLL_EVERY_MS } from '@/lib/events/webhooks/deliver-due'
import { pruneDeliveries } from '@/lib/events/webhooks/prune-deliveries'
import type { Runtime } from '@/lib/platform/runtime'
import { isPublishing } from './lanes'
import { sleepUnlessAborted } from './wait'

/** Work that a sweep does beside publishing, and that never holds a publication up. Any number may run at once. */
export interface BackgroundTask {
  /** The log calls it `chore`. */
  name: string
  /** How often the task looks for new work. */
  everyMs: number
  /** Does what is due. Gives the milliseconds until more is, or null if it knows of none. */
  run: (runtime: Runtime, signal: AbortSignal) => Promise<number | null>
}

const PRUNE_EVERY_MS = 600_000
const MAINTAIN_EVERY_MS = 20_000

/** The pause between two batches, while a cohort needs the sweep's thread, and then its first readers need the machine. */
const GIVE_WAY_MS = 200

/** When each process last found nothing to prune. Without it, every cron call would look. */
const prunedAt = new WeakMap<Runtime, number>()

/** When each process last began to maintain notices. On Vercel, a burst of edits starts a sweep for each. */
const maintainedAt = new WeakMap<Runtime, number>()

/** Each task has a loop of its own, so that a slow receiver, mail server or monitor holds up no other. */
export const BACKGROUND_TASKS: BackgroundTask[] = [
  {
    name: 'deliver webhooks',
    everyMs: POLL_EVERY_MS,
    run: (runtime, signal) => deliverDue(runtime, signal, throttleWhilePublishing(runtime, signal)),
  },
  { name: 'prune deliveries', everyMs: PRUNE_EVERY_MS, run: pruneNowAndThen },
  {
    name: 'notices',
    everyMs: 1_000,
    run: async (runtime) => ((await createNotices(runtime)).more ? breakBetweenBatches(runtime) : null),
  },
  { name: 'maintain notices', everyMs: MAINTAIN_EVERY_MS, run: maintainNowAndThen },
  {
    name: 'mail',
    everyMs: 1_000,
    async run(runtime) {
      if (!runtime.settings.mail) return null
      // Notices are created first, so that a cron call neither mails half of them, nor ends before the rest are due.
      const { more } = await createNotices(runtime)
      const wait = await sendNotices(runtime, runtime.settings.mail)
      return more ? breakBetweenBatches(runtime) : wait
    },
  },
  {
    name: 'heartbeat',
    everyMs: 10_000,
    async run(runtime) {
      if (runtime.settings.heartbeatUrl) await pingHeartbeat(runtime, runtime.settings.heartbeatUrl)
      return null
    },
  },
]

/** Slows deliveries to a trickle while this process publishes. Stopping them would silence webhooks for a whole lead. */
function throttleWhilePublishing({ db }: Runtime, signal: AbortSignal): () => Promise<void> {
  const oneByOne = pLimit(1)
  let wasPublishing = false
  return () =>
    oneByOne(async () => {
      const publishing = isPublishing(db)
      if (publishing || wasPublishing) await sleepUnlessAborted(GIVE_WAY_MS, signal)
      wasPublishing = publishing
    })
}

async function pruneNowAndThen(runtime: Runtime): Promise<number | null> {
  if (performance.now() - (prunedAt.get(runtime) ?? -Infinity) < PRUNE_EVERY_MS / 2) return null
  const wait = await pruneDeliveries(runtime)
  if (wait === null) prunedAt.set(runtime, performance.now())
  return wait
}

async function maintainNowAndThen(runtime: Runtime): Promise<null> {
  if (performance.now() - (maintainedAt.get(runtime) ?? -Infinity) < MAINTAIN_EVERY_MS / 2) return null
  maintainedAt.set(runtime, performance.now())
  if ((await maintainNotices(runtime)).foundAtRisk) await createNotices(runtime)
  return null
}

/** The pause before a backlog's next batch, which would compete with a cohort that this process is writing. */
function breakBetweenBatches({ db }: Runtime): number {
  return isPublishing(db) ? GIVE_WAY_MS : 0
}
