import { z } from 'zod'
import { listNotices } from '@/lib/events/notices/list-notices'
import { markNotices } from '@/lib/events/notices/mark-notices'
import { noticeViewSchema } from '@/lib/events/notices/notice-view'
import { pageSchema } from '@/lib/platform/paging'
import { tool, toolPaging, type Tool } from './tool'

export const NOTICE_TOOLS: Tool[] = [
  tool({
    name: 'list_notices',
    description:
      "Lists the user's inbox, newest first: their schedules that were suspended, cancelled or missed, failed " +
      'deployments, and requests for their approval.',
    effect: 'reads',
    input: listNotices.input.extend(toolPaging).strict(),
    output: pageSchema(noticeViewSchema),
    run: listNotices,
  }),
  tool({
    name: 'mark_notices',
    description: 'Marks notices read or unread. Mark one read only once the user has been told what it says.',
    effect: 'drafts',
    input: markNotices.input.required({ ids: true }),
    output: z.object({ changed: z.int() }),
    run: markNotices,
  }),
]
