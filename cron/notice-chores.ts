import { createNotices } from '@/lib/events/notices/create-notices'
import { sendNotices } from '@/lib/events/notices/mail/send-notices'
import { maintainNotices } from '@/lib/events/notices/maintain-notices'
import { pingHeartbeat } from '@/lib/events/notices/ping-heartbeat'
import type { Runtime } from '@/lib/platform/runtime'
import type { Chore } from './chores'
import { isPublishing } from './lanes'

const GIVE_WAY_MS = 200
const MAINTAIN_EVERY_MS = 20_000

/** When each process last began to maintain notices. On Vercel, a burst of edits starts a sweep for each. */
const maintainedAt = new WeakMap<Runtime, number>()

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

/** Each has a loop of its own, so that a slow mail server or monitor holds up neither the inbox nor the other. */
export const NOTICE_CHORES: Chore[] = [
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
