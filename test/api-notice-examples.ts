import { expect, onTestFinished } from 'vitest'
import { tellSelfOfSuspensions } from '@/lib/events/notices/sample-notices'
import { serve } from './api'
import type { Example } from './api-examples'
import { runtimeOn, type Desk } from './desk'
import { startMailServer } from './mail-server'

const WS = '/workspaces/{ws}'

export function noticeExamples(desk: Desk, documentId: string): Record<string, Example> {
  const tell = () => tellSelfOfSuspensions(desk.admin, [documentId])
  const both = { inApp: true, mail: true }

  async function setUpMail() {
    const { env, stop } = await startMailServer()
    serve(runtimeOn(desk.runtime.db, { env }))
    onTestFinished(async () => {
      serve(desk.runtime)
      await stop()
    })
  }

  return {
    [`GET ${WS}/notices`]: {
      prepare: tell,
      query: { show: 'unread' },
      answer: { total: 1, items: [{ kind: 'suspended', pageCount: 1, pages: [{ documentId }], read: false }] },
      unentitled: { total: 0, items: [] },
    },
    [`POST ${WS}/notices/mark`]: { prepare: tell, body: { read: true }, answer: { changed: 1 }, unentitled: 403 },
    [`GET ${WS}/notices/choices`]: { answer: { kinds: { missed: both }, sendsMail: false }, unentitled: 403 },
    [`PATCH ${WS}/notices/choices`]: {
      body: { kinds: { day_before: { mail: false } } },
      answer: { kinds: { day_before: { inApp: true, mail: false }, missed: both } },
      unentitled: 403,
    },
    [`GET ${WS}/status/warnings`]: {
      answer: { mail: { configured: false, waiting: 0 }, heartbeat: { configured: false, triedAt: null } },
      unentitled: 403,
    },
    [`POST ${WS}/status/test-mail`]: {
      prepare: setUpMail,
      answer: { to: expect.stringContaining('@example.com') },
      unentitled: 403,
    },
  }
}
