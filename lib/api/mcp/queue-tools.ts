import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { pageSchema, pagingSchema } from '@/lib/platform/paging'
import { deploymentViewSchema, listDeployments } from '@/lib/publishing/deployments/deployments'
import { listQueuedReleases } from '@/lib/publishing/releases/list-queued-releases'
import { releaseSummarySchema } from '@/lib/publishing/releases/release-view'
import { getSchedule, scheduleIdSchema } from '@/lib/publishing/schedules/get-schedule'
import { listSchedules, listSchedulesSchema, type ListSchedulesInput } from '@/lib/publishing/schedules/list-schedules'
import { scheduleViewSchema } from '@/lib/publishing/schedules/schedule-view'
import { comparisonOf, correctionAtRisk } from '@/lib/publishing/schedules/situation'
import { changesSchema, pageOfChanges } from './page-of-changes'
import { tool, toolPaging, type Tool } from './tool'

const queueSchema = pageSchema(scheduleViewSchema).extend({
  releases: z
    .array(releaseSummarySchema)
    .describe('The first releases that fit, on the first page only. Their pages are not among items: see read_release'),
  totalReleases: z.int().describe('list_releases pages through all of them'),
})

export const QUEUE_TOOLS: Tool[] = [
  tool({
    name: 'list_scheduled',
    description:
      'Lists the pages and the releases that are scheduled, earliest first. Only what is armed and not paused will go out.',
    effect: 'reads',
    input: listSchedulesSchema.extend(toolPaging).strict(),
    output: queueSchema,
    run: listQueue,
  }),
  tool({
    name: 'list_needs_attention',
    description:
      'Lists the schedules and the releases that will not go out until someone acts, and the overdue ones, earliest first.',
    effect: 'reads',
    input: listSchedulesSchema.omit({ state: true }).extend(toolPaging).strict(),
    output: queueSchema,
    run: (ctx, input) => listQueue(ctx, { ...input, state: 'waiting' }),
  }),
  tool({
    name: 'show_diff',
    description:
      'Shows, word by word, what readers would see change if a schedule went out. A page that is not live is all new. ' +
      'Read every change before confirming: pass nextCursor as cursor until it is null.',
    effect: 'reads',
    input: scheduleIdSchema.extend({ cursor: pagingSchema.shape.cursor }),
    output: changesSchema.extend({
      schedule: scheduleViewSchema,
      expectedVersionId: z.string().nullable().describe('For confirm_schedules. It comes with the last of the changes'),
    }),
    async run(ctx, { cursor, ...id }) {
      const schedule = await getSchedule(ctx, id)
      const [atRisk, comparison] = [correctionAtRisk(schedule), comparisonOf(schedule)]
      const versionId = comparison?.toVersionId ?? schedule.versionId
      const page = await pageOfChanges(ctx, { documentId: id.documentId, versionId, atRisk, comparison }, cursor)
      return { schedule, ...page, expectedVersionId: page.nextCursor ? null : versionId }
    },
  }),
  tool({
    name: 'list_deployments',
    description: 'Lists changes to the live site, newest first, with how late each was and why any failed.',
    effect: 'reads',
    input: listDeployments.input.extend(toolPaging).strict(),
    output: pageSchema(deploymentViewSchema),
    run: listDeployments,
  }),
]

/** The queue: pages that are scheduled by themselves, and releases. */
async function listQueue(ctx: Context, input: ListSchedulesInput): Promise<z.output<typeof queueSchema>> {
  const releases = await listQueuedReleases(ctx, { ...input, cursor: undefined })
  const listed = input.cursor ? [] : releases.items
  return { ...(await listSchedules(ctx, input)), releases: listed, totalReleases: releases.total }
}
