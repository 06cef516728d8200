import { afterEach, beforeEach } from 'vitest'
import { createNotices } from '@/lib/events/notices/create-notices'
import { listNotices } from '@/lib/events/notices/list-notices'
import { sendNotices } from '@/lib/events/notices/mail/send-notices'
import { maintainNotices } from '@/lib/events/notices/maintain-notices'
import type { Context } from '@/lib/identity/access/context'
import { databaseNow } from '@/lib/platform/db/clock'
import { takeClock } from './clock'
import { useDatabase } from './database'
import { openDesk } from './desk'
import { startMailServer } from './mail-server'
import { withChecks } from './rules'

export const DAY = 86_400_000
export const START = '2030-06-01T12:00:00.000Z'
/** Two days after `START`. */
export const SLOT = '2030-06-03T12:00:00.000Z'

export type NoticeDesk = Awaited<ReturnType<typeof openNoticeDesk>>

/** Gives each test a desk with a mail server, and a second editor, on a clock that stands at `START` until it is moved. */
export function useNoticeDesk(): NoticeDesk {
  const database = useDatabase()
  const desk = {} as NoticeDesk
  beforeEach(async () => {
    await database.empty()
    Object.assign(desk, await openNoticeDesk(database))
  })
  afterEach(() => desk.smtp.stop())
  return desk
}

async function openNoticeDesk({ db, url }: ReturnType<typeof useDatabase>) {
  const smtp = await startMailServer()
  const clock = await takeClock(db)
  await clock.stopAt(START)
  const desk = withChecks(await openDesk(db, { env: smtp.env }))
  const { runtime } = desk

  /** What a sweep does for the inboxes. */
  async function tell() {
    await maintainNotices(runtime)
    while ((await createNotices(runtime)).more);
  }

  /** Makes the pending notices, lets this much time go by, and gives the mail that was sent then. */
  async function mailAfter(ms: number, by = runtime) {
    await tell()
    await clock.stopAt((await databaseNow(db.client)).toISOString(), ms)
    const before = smtp.received.length
    while ((await sendNotices(by, by.settings.mail!)) === 0);
    return smtp.received.slice(before)
  }

  const inbox = async (ctx: Context) => (await tell(), (await listNotices(ctx, {})).items)

  return {
    ...desk,
    url,
    smtp,
    clock,
    tell,
    mailAfter,
    inbox,
    colleague: await desk.member('Colleague', ['collections.*.read', 'collections.*.update', ...PUBLISH]),
    /** The kinds of notice in a member's inbox, newest first. */
    kinds: async (ctx: Context) => (await inbox(ctx)).map(({ kind }) => kind),
    emailOf: async ({ actor }: Context) => (await db.client.user.findUniqueOrThrow({ where: { id: actor.id } })).email,

    /** A page that the editor scheduled and the writer has edited since. */
    async suspended(publishAt = SLOT, by = desk.editor) {
      const page = await desk.draft()
      await desk.schedule(page, publishAt, by)
      return desk.edit(page)
    },
  }
}

const PUBLISH = ['collections.*.changeStatus', 'collections.*.publish']
