import { z } from 'zod'
import { RELEASE_STATES } from '@/lib/content/documents/pending'
import { actorViewSchema } from '@/lib/identity/access/actor'
import { isoSchema } from '@/lib/platform/schemas'
import { readinessSchema } from './readiness'

const actionSchema = z
  .object({ unavailable: z.string().optional().describe('Why it would be refused now. Left out if it may be done') })
  .meta({ id: 'ReleaseAction' })

const actionsSchema = z.object({
  edit: actionSchema.optional().describe('Renames or deletes it, or changes its items'),
  schedule: actionSchema.optional().describe('Gives it a time, or another one'),
  scheduleAnyway: actionSchema
    .optional()
    .describe('While a page has a changed base: gives it a time all the same, with evenIfBaseChanged'),
  publish: actionSchema.optional().describe('Sends it out now, or as soon as it is approved and built'),
  confirm: actionSchema.optional().describe('Arms it again while it is suspended'),
  approve: actionSchema.optional(),
  retry: actionSchema.optional().describe('Tries it again at once while it is overdue'),
  split: actionSchema.optional().describe('Moves what is not ready to a new release'),
  cancel: actionSchema.optional().describe('Takes its date away, and keeps its items'),
})

export type ReleaseActions = z.output<typeof actionsSchema>

/** A release without its readiness, which takes time for each item. */
export const releaseSummarySchema = z.object({
  id: z.string(),
  name: z.string(),
  note: z.string().nullable().describe('Null also for a caller who may publish none of it'),
  state: z.enum(RELEASE_STATES),
  publishAt: isoSchema.nullable().describe('Null while it has no date, and for a caller who may publish none of it'),
  timeZone: z.string().nullable().describe('The zone that the time was entered in'),
  atOnce: z.boolean().describe('It names no time, and goes out as soon as it is approved and built'),
  notAfter: isoSchema.nullable().describe('Past this, it needs re-confirmation in place of going out late'),
  overdue: z.boolean().describe('Armed, past its instant, and not paused'),
  paused: z.boolean(),
  waitsForBuild: z.boolean().describe('Overdue only because it was asked for a moment ago, or its site is being built'),
  itemCount: z.int().describe('The items that the caller may edit or publish'),
  removals: z.int().describe('How many of those take a page down'),
  hasMore: z.boolean().describe('It also has items that the caller may not see'),
  fingerprint: z.string().describe('Changes with its items, their versions and bases, its time and each authorization'),
  deploymentId: z.string().nullable().describe('The deployment that it went out in, or whose attempt failed'),
  liveAt: isoSchema.nullable(),
  undone: z.boolean().describe('Its deployment has been undone'),
  createdBy: actorViewSchema,
  createdAt: isoSchema,
  scheduledBy: actorViewSchema.nullable(),
  lastAuthorizedBy: actorViewSchema.nullable().describe('While it needs approval, whoever asked for its time'),
  suspension: z
    .object({
      reason: z.string(),
      by: actorViewSchema,
      at: isoSchema,
      documentId: z
        .string()
        .nullable()
        .describe('The page that stopped it. Null if none did, or the caller may not see it'),
      title: z.string().nullable(),
    })
    .nullable()
    .describe('The latest reason that it needs re-confirmation'),
  attempts: z.int(),
  lastError: z.string().nullable(),
  retryAt: isoSchema.nullable().describe('When a failed release is tried again'),
  requireSecondApprover: z.boolean().describe('Whether a new time or version would need approval'),
  accepts: z
    .enum(['both', 'text', 'time', 'nothing'])
    .nullable()
    .describe('While it needs approval, what an approval by the caller would accept. After text, it still waits'),
  actions: actionsSchema.describe(
    'What the caller can do to it. An action that makes no sense in its state is left out',
  ),
})

export type ReleaseSummary = z.output<typeof releaseSummarySchema>

export const releaseViewSchema = releaseSummarySchema
  .extend({
    ready: z.boolean().describe('It has items, and none of them has a problem that blocks it'),
    readiness: readinessSchema.describe('Of the items that the caller may see'),
  })
  .meta({ id: 'Release' })

export type ReleaseView = z.output<typeof releaseViewSchema>
