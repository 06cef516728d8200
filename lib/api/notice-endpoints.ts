import { z } from 'zod'
import { chooseNotices, chooseNoticesSchema, getNoticeChoices, noticeChoicesSchema } from '@/lib/events/notices/choices'
import { getWarningStatus, warningStatusSchema } from '@/lib/events/notices/get-warning-status'
import { listNotices, listNoticesSchema } from '@/lib/events/notices/list-notices'
import { sendTestMail } from '@/lib/events/notices/mail/send-test-mail'
import { markNotices, markNoticesSchema } from '@/lib/events/notices/mark-notices'
import { noticeViewSchema } from '@/lib/events/notices/notice-view'
import { pageSchema } from '@/lib/platform/paging'
import { workspaceEndpoint, type Endpoint } from './endpoint'

const nothing = z.strictObject({})

export const NOTICE_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'listNotices',
    method: 'GET',
    path: '/notices',
    summary: "List the inbox of the token's owner, newest first",
    schema: listNoticesSchema,
    answer: pageSchema(noticeViewSchema),
    operation: listNotices,
  }),
  workspaceEndpoint({
    name: 'markNotices',
    method: 'POST',
    path: '/notices/mark',
    summary: 'Mark notices read or unread',
    schema: markNoticesSchema,
    answer: z.object({ changed: z.int() }),
    operation: markNotices,
  }),
  workspaceEndpoint({
    name: 'getNoticeChoices',
    method: 'GET',
    path: '/notices/choices',
    summary: "Get which notices the token's owner gets, and how",
    schema: nothing,
    answer: noticeChoicesSchema,
    operation: getNoticeChoices,
  }),
  workspaceEndpoint({
    name: 'chooseNotices',
    method: 'PATCH',
    path: '/notices/choices',
    summary: "Change which notices the token's owner gets, and how",
    schema: chooseNoticesSchema,
    answer: noticeChoicesSchema,
    operation: chooseNotices,
  }),
  workspaceEndpoint({
    name: 'getWarningStatus',
    method: 'GET',
    path: '/status/warnings',
    summary: 'Get whether mail and the heartbeat are set up and working',
    schema: nothing,
    answer: warningStatusSchema,
    operation: getWarningStatus,
  }),
  workspaceEndpoint({
    name: 'sendTestMail',
    method: 'POST',
    path: '/status/test-mail',
    summary: "Send a test message to the token's owner",
    schema: nothing,
    answer: z.object({ to: z.string() }),
    operation: sendTestMail,
  }),
]
