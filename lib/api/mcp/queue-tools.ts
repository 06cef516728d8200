import { createHash } from 'node:crypto'
import { z } from 'zod'
import { NO_CONTENT } from '@/lib/content/diff/compare-content'
import { listChanges, textChangeSchema, type TextChange } from '@/lib/content/diff/list-changes'
import { getVersionPair } from '@/lib/editing/documents/get-version-pair'
import type { Context } from '@/lib/identity/access/context'
import { pageSchema, pagingSchema } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import { deploymentViewSchema, listDeployments } from '@/lib/publishing/deployments/deployments'
import { getSchedule, scheduleIdSchema } from '@/lib/publishing/schedules/get-schedule'
import { listSchedules, listSchedulesSchema } from '@/lib/publishing/schedules/list-schedules'
import { scheduleViewSchema } from '@/lib/publishing/schedules/schedule-view'
import { comparisonOf, correctionAtRisk, type Comparison } from '@/lib/publishing/schedules/situation'
import { MOST_ITEMS, tool, toolPaging, type Tool } from './tool'

export const QUEUE_TOOLS: Tool[] = [
  tool({
    name: 'list_scheduled',
    description: 'Lists what is scheduled, earliest first. Only a schedule that is armed and not paused will go out.',
    effect: 'reads',
    input: listSchedulesSchema.extend(toolPaging).strict(),
    output: pageSchema(scheduleViewSchema),
    run: listSchedules,
  }),
  tool({
    name: 'list_needs_attention',
    description: 'Lists the schedules that will not go out until someone acts, and the overdue ones, earliest first.',
    effect: 'reads',
    input: listSchedulesSchema.omit({ state: true }).extend(toolPaging).strict(),
    output: pageSchema(scheduleViewSchema),
    run: (ctx, input) => listSchedules(ctx, { ...input, state: 'waiting' }),
  }),
  tool({
    name: 'show_diff',
    description:
      'Shows, word by word, how an edited page differs from the version that was authorized, or any other that waits ' +
      'from what is live. Read every change before confirming: pass nextCursor as cursor until it is null.',
    effect: 'reads',
    input: scheduleIdSchema.extend({ cursor: pagingSchema.shape.cursor }),
    output: z.object({
      schedule: scheduleViewSchema,
      expectedVersionId: z.string().nullable().describe('For confirm_schedules. It comes with the last of the changes'),
      changes: z.array(
        textChangeSchema.extend({
          corrected: z
            .boolean()
            .optional()
            .describe('It is a fix to the live page, which publishing erases unless the version has it too'),
        }),
      ),
      total: z.int(),
      nextCursor: z.string().nullable(),
    }),
    async run(ctx, { cursor, ...id }) {
      const schedule = await getSchedule(ctx, id)
      const fixes = await changesIn(ctx, id.documentId, correctionAtRisk(schedule))
      const edits = await changesIn(ctx, id.documentId, comparisonOf(schedule))
      const versionId = comparisonOf(schedule)?.toVersionId ?? schedule.versionId
      const page = pageOfChanges([...fixes.map((fix) => ({ ...fix, corrected: true })), ...edits], versionId, cursor)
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

async function changesIn(ctx: Context, documentId: string, comparison: Comparison | null): Promise<TextChange[]> {
  if (!comparison) return []
  const { from, to } = await getVersionPair(ctx, { documentId, ...comparison })
  return listChanges(from ?? NO_CONTENT, to)
}

/** The cursor holds a digest of the whole list, so that a save between two calls cannot slip a change past the reader. */
function pageOfChanges(
  all: TextChange[],
  versionId: string,
  cursor?: string,
): { changes: TextChange[]; total: number; nextCursor: string | null } {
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
