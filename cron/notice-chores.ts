import { sendNotices } from '@/lib/notify/mail/send-notices'
import { makeRounds } from '@/lib/notify/make-rounds'
import { pingHeartbeat } from '@/lib/notify/ping-heartbeat'
import { tellNews } from '@/lib/notify/tell-news'
import type { Chore } from './chores'

/** Each has a loop of its own, so that a slow mail server or monitor holds up neither the inbox nor the other. */
export const NOTICE_CHORES: Chore[] = [
  {
    name: 'notices',
    everyMs: 1_000,
    run: async (runtime) => ((await tellNews(runtime)).more ? 0 : null),
  },
  {
    name: 'notice rounds',
    everyMs: 20_000,
    async run(runtime) {
      if ((await makeRounds(runtime)).foundOverdue) await tellNews(runtime)
      return null
    },
  },
  {
    name: 'mail',
    everyMs: 1_000,
    async run(runtime) {
      if (!runtime.settings.mail) return null
      // First, so that a cron call neither mails half of the news, nor ends before the rest is due.
      const { more } = await tellNews(runtime)
      const wait = await sendNotices(runtime, runtime.settings.mail)
      return more ? 0 : wait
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
