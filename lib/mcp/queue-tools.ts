import { createHash } from 'node:crypto'
import { z } from 'zod'
import { documentIdSchema } from '@/lib/content/get-document'
import { pageSchema, pagingSchema } from '@/lib/core/paging'
import { Refusal } from '@/lib/core/refusal'
import { changeSchema, listChanges, type Change } from '@/lib/diff/list-changes'
import { getVersionPair } from '@/lib/editing/get-version-pair'
import { deploymentViewSchema, listDeployments, listDeploymentsSchema } from '@/lib/publishing/deployments'
import { getSchedule } from '@/lib/scheduling/get-schedule'
import { listSchedules, listSchedulesSchema } from '@/lib/scheduling/list-schedules'
import { scheduleViewSchema } from '@/lib/scheduling/schedule-view'
import { MOST_ITEMS, tool, toolPaging, type Tool } from './tool'

export const QUEUE_TOOLS: Tool[] = [
  tool({
    name: 'list_scheduled',
    description: 'Lists what is scheduled, earliest first. Only a schedule whose state is armed will go out.',
    effect: 'reads',
    schema: listSchedulesSchema.extend(toolPaging).strict(),
    answer: pageSchema(scheduleViewSchema),
    operation: listSchedules,
  }),
  tool({
    name: 'list_needs_attention',
    description: 'Lists the schedules that will not go out until someone acts, and the overdue ones, earliest first.',
    effect: 'reads',
    schema: listSchedulesSchema.omit({ state: true }).extend(toolPaging).strict(),
    answer: pageSchema(scheduleViewSchema),
    operation: (ctx, input) => listSchedules(ctx, { ...input, state: 'waiting' }),
  }),
  tool({
    name: 'show_diff',
    description:
      'Shows, word by word, how a suspended page differs from the version that was authorized. Read every change ' +
      'before confirming: pass nextCursor as cursor until it is null.',
    effect: 'reads',
    schema: documentIdSchema.extend({ cursor: pagingSchema.shape.cursor }),
    answer: z.object({
      schedule: scheduleViewSchema,
      expectedVersionId: z.string().nullable().describe('For confirm_schedules. It comes with the last of the changes'),
      changes: z.array(changeSchema),
      total: z.int(),
      nextCursor: z.string().nullable(),
    }),
    async operation(ctx, { documentId, cursor }) {
      const schedule = await getSchedule(ctx, { documentId })
      const versions = { fromVersionId: schedule.versionId, toVersionId: schedule.currentVersionId }
      const { from, to } = await getVersionPair(ctx, { documentId, ...versions })
      const all = listChanges(from ?? to, to)
      const page = pageOfChanges(all, to.id, cursor)
      return { schedule, ...page, expectedVersionId: page.nextCursor ? null : to.id }
    },
  }),
  tool({
    name: 'list_deployments',
    description: 'Lists changes to the live site, newest first, with how late each was and why any failed.',
    effect: 'reads',
    schema: listDeploymentsSchema.extend(toolPaging).strict(),
    answer: pageSchema(deploymentViewSchema),
    operation: listDeployments,
  }),
]

/** The cursor holds a digest of the whole list, so that a save between two calls cannot slip a change past the reader. */
function pageOfChanges(
  all: Change[],
  versionId: string,
  cursor?: string,
): { changes: Change[]; total: number; nextCursor: string | null } {
  const digest = createHash('sha256')
    .update(JSON.stringify([versionId, all]))
    .digest('hex')
    .slice(0, 16)
  const [, offset = '0', seen] = /^(\d+)\.(\w+)$/.exec(cursor ?? '') ?? []
  if (cursor && seen !== digest) {
    throw new Refusal('STALE_VERSION', 'The page has changed since the first of these changes was read. Start again.')
  }
  const end = Number(offset) + MOST_ITEMS
  return {
    changes: all.slice(Number(offset), end),
    total: all.length,
    nextCursor: end < all.length ? `${end}.${digest}` : null,
  }
}
