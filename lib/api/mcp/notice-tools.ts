import { z } from 'zod'
import { listNotices, listNoticesSchema } from '@/lib/events/notices/list-notices'
import { markNotices, markNoticesSchema } from '@/lib/events/notices/mark-notices'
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
    schema: listNoticesSchema.extend(toolPaging).strict(),
    answer: pageSchema(noticeViewSchema),
    operation: listNotices,
  }),
  tool({
    name: 'mark_notices',
    description: 'Marks notices read or unread. Mark one read only once the user has been told what it says.',
    effect: 'drafts',
    schema: markNoticesSchema.required({ ids: true }),
    answer: z.object({ changed: z.int() }),
    operation: markNotices,
  }),
]
