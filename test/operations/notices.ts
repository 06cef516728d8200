import { expect, onTestFinished } from 'vitest'
import { addSampleNotices } from '@/lib/events/notices/sample-notices'
import { serve } from '@/test/api'
import { runtimeOn } from '@/test/desk'
import { startMailServer } from '@/test/mail-server'
import { first, type Examples } from './example'
import type { Fixture } from './fixture'

export function noticeExamples({ desk, ids: { documentId } }: Fixture): Examples<'Notices'> {
  const prepare = first(() => addSampleNotices(desk.admin, [documentId]))
  const both = { inApp: true, mail: true }

  async function setUpMail() {
    const { env, stop } = await startMailServer()
    onTestFinished(stop)
    serve(runtimeOn(desk.runtime.db, { env }))
  }

  return {
    listNotices: {
      who: 'Viewer',
      prepare,
      input: { show: 'unread' },
      answer: { total: 1, items: [{ kind: 'suspended', pageCount: 1, pages: [{ documentId }], read: false }] },
      otherCollection: { total: 0, items: [] },
    },
    markNotices: { who: 'Editor', prepare, input: { read: true }, answer: { changed: 1 }, otherCollection: 403 },
    getNoticeChoices: { who: 'Editor', answer: { kinds: { missed: both }, sendsMail: false }, otherCollection: 403 },
    chooseNotices: {
      who: 'Admin',
      input: { kinds: { day_before: { mail: false } } },
      answer: { kinds: { day_before: { inApp: true, mail: false }, missed: both } },
      inSession: { who: 'Editor' },
    },
    getWarningStatus: {
      who: 'Admin',
      answer: { mail: { configured: false, waiting: 0 }, heartbeat: { configured: false, triedAt: null } },
    },
    sendTestMail: { who: 'Admin', prepare: first(setUpMail), answer: { to: expect.stringContaining('@example.com') } },
  }
}
