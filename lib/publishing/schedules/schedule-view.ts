import { z } from 'zod'
import { SCHEDULE_KINDS, SCHEDULE_STATES } from '@/lib/content/documents/pending'
import { STATUSES } from '@/lib/content/documents/status'
import { omissionSchema } from '@/lib/content/markdown/omissions'
import { actorViewSchema } from '@/lib/identity/access/actor'
import { isoSchema } from '@/lib/platform/schemas'

/** How far a request has come. */
const approvalSchema = z
  .object({
    textRequestedBy: actorViewSchema.describe('Who asked for this version, or for the takedown'),
    textAcceptedBy: actorViewSchema
      .nullable()
      .describe('Null while the text waits. The time is accepted with it, or after it'),
    timeRequestedBy: actorViewSchema,
    oneRequester: z.boolean().describe('One person asked for both. A token or a pipeline counts as its owner'),
    accepts: z
      .enum(['both', 'text', 'time', 'nothing'])
      .describe('What an approval by the caller would accept. After text, the time still waits for someone else'),
  })
  .meta({ id: 'Approval' })

export type Approval = z.output<typeof approvalSchema>

const actionSchema = z
  .object({
    unavailable: z.string().optional().describe('Why it would be refused now. Left out if it may be done'),
    notInSelection: z
      .string()
      .optional()
      .describe('Why it must be done to this schedule alone, and not in a selection'),
  })
  .meta({ id: 'ScheduleAction' })

export type ScheduleAction = z.output<typeof actionSchema>

const actionsSchema = z.object({
  confirm: actionSchema.optional().describe('Arms it again while it is suspended'),
  keep: actionSchema.optional().describe('Arms it again on the version that was scheduled, and not on the newer one'),
  replace: actionSchema.optional().describe('Confirms the current version in place of a kept one'),
  approve: actionSchema.optional(),
  retry: actionSchema.optional(),
  reschedule: actionSchema,
  cancel: actionSchema,
})

export const scheduleViewSchema = z
  .object({
    documentId: z.string(),
    kind: z
      .enum(SCHEDULE_KINDS)
      .describe('correct is a correction or an undo that waits for its approval or its build'),
    removes: z.boolean().describe('Whether it takes the page down'),
    idle: z
      .boolean()
      .describe('A takedown with nothing to remove: the page is not live, nor armed to go live before it'),
    versionId: z
      .string()
      .describe('The version that was authorized. If it removes, the live one, or else the one that is to go live'),
    versionNumber: z.int(),
    kept: z.boolean().describe('Newer versions leave it as it is'),
    state: z.enum(SCHEDULE_STATES),
    ownRequest: z.boolean().describe('It needs approval, and the caller, who asked for what is next, cannot give that'),
    approval: approvalSchema.nullable().describe('While it needs approval: who asked for what, and what is accepted'),
    paused: z.boolean().describe('Armed, but it does not go out while the workspace is paused'),
    overdue: z.boolean().describe('Armed, past its instant, and not paused'),
    waitsForBuild: z
      .boolean()
      .describe('Overdue only because it was asked for a moment ago, or its site is being built'),
    publishAt: isoSchema.describe('Its instant, whatever its kind'),
    unpublishAt: isoSchema.nullable().describe('The same, for a takedown'),
    timeZone: z.string().describe('The zone that the time was entered in'),
    backdated: z.boolean(),
    formerPublishedAt: isoSchema.nullable().describe('For a page that is off the site, the date that it had'),
    redate: z.boolean().describe('The page takes the date of this publication in place of that'),
    atOnce: z.boolean().describe('It names no time, and goes out as soon as it is approved and built'),
    scheduledBy: actorViewSchema,
    lastAuthorizedBy: actorViewSchema.describe('While it needs approval, whoever asked for its time'),
    attempts: z.int(),
    lastError: z.string().nullable(),
    retryAt: isoSchema.nullable().describe('When a failed publication is tried again'),
    deploymentId: z.string().nullable().describe('The deployment whose attempt failed, or the undo that it is part of'),
    revertsId: z.string().nullable().describe('The deployment that it helps to undo'),
    suspension: z.object({ reason: z.string(), by: actorViewSchema, at: isoSchema }).nullable(),
    editedBy: z
      .array(actorViewSchema)
      .describe('Everyone who has saved a version since the one that is to be published'),
    liveVersionId: z.string().nullable(),
    previousVersionId: z
      .string()
      .nullable()
      .describe("The last version to be up before this one, on the page's timeline. Null for a takedown"),
    previousIsLive: z.boolean().describe('Whether readers still have that version when this one goes out'),
    baseChanged: z.boolean().describe('The version that title describes was not written over that one'),
    correctedFromId: z
      .string()
      .nullable()
      .describe('If the base has changed, as by a correction, the version that the text was written over'),
    otherCorrectedFromId: z
      .string()
      .nullable()
      .describe(
        'The same for the other version that could be armed: the scheduled one by keep, or the current one by replace',
      ),
    currentVersionId: z.string().describe('What a confirmation would arm. status describes this version'),
    status: z.enum(STATUSES),
    title: z.string().describe('Of versionId. While it is suspended, of the version that a confirmation would arm'),
    path: z.string().describe('Likewise'),
    versionTitle: z.string().describe('The title of versionId, in any state'),
    collection: z.string(),
    collectionName: z.string(),
    requireSecondApprover: z.boolean().describe('Whether a new time or version would need approval'),
    blocker: z.string().nullable().describe('Why the current version could not be armed, if it could not'),
    keepBlocker: z.string().nullable().describe('The same for the version that was scheduled'),
    actions: actionsSchema.describe(
      'What the caller can do to it. An action that makes no sense in its state is left out',
    ),
    fingerprint: z.string().describe('Changes with its time, its state, its version and each authorization'),
    omissions: z.array(omissionSchema).describe('What readers will not get of the version that title describes'),
  })
  .meta({ id: 'Schedule' })

export type ScheduleView = z.output<typeof scheduleViewSchema>
