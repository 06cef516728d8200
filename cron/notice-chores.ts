import { sendNotices } from '@/lib/events/notices/mail/send-notices'
import { makeRounds } from '@/lib/events/notices/make-rounds'
import { pingHeartbeat } from '@/lib/events/notices/ping-heartbeat'
import { tellNews } from '@/lib/events/notices/tell-news'
import type { Runtime } from '@/lib/platform/runtime'
import type { Chore } from './chores'
import { isPublishing } from './lanes'

const GIVE_WAY_MS = 200
const ROUNDS_EVERY_MS = 20_000

/** When each process last began its rounds. On Vercel, a burst of edits starts a sweep for each. */
const roundsBeganAt = new WeakMap<Runtime, number>()

async function roundsNowAndThen(runtime: Runtime): Promise<null> {
  if (performance.now() - (roundsBeganAt.get(runtime) ?? -Infinity) < ROUNDS_EVERY_MS / 2) return null
  roundsBeganAt.set(runtime, performance.now())
  if ((await makeRounds(runtime)).foundAtRisk) await tellNews(runtime)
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
    run: async (runtime) => ((await tellNews(runtime)).more ? breakBetweenBatches(runtime) : null),
  },
  { name: 'notice rounds', everyMs: ROUNDS_EVERY_MS, run: roundsNowAndThen },
  {
    name: 'mail',
    everyMs: 1_000,
    async run(runtime) {
      if (!runtime.settings.mail) return null
      // First, so that a cron call neither mails half of the news, nor ends before the rest is due.
      const { more } = await tellNews(runtime)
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
