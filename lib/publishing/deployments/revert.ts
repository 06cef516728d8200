import { createHash } from 'node:crypto'
import { z } from 'zod'
import { findDocuments, lockDocuments } from '@/lib/content/documents/document-state'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { runAfterHooksOnDeployment, runBeforeHooksOnPages } from './cohort-hooks'
import {
  deploymentIdSchema,
  deploymentView,
  deploymentViewSchema,
  readDeployment,
  requireDeploymentAction,
  type DeploymentView,
} from './deployments'
import { planRevert, revertItemSchema, type RevertStep } from './plan-revert'
import { queueRevert, revertAtOnce, targetsOf, undoWaitsFor } from './write-revert'

export const revertDeploymentSchema = deploymentIdSchema.extend({
  dryRun: z.boolean().optional().describe('Only previews, if it is given as true'),
  expectedFingerprint: idSchema
    .optional()
    .describe("The preview's fingerprint. If the outcome would now be another, nothing is undone"),
})

export const revertSchema = deploymentViewSchema
  .extend({
    dryRun: z.boolean().describe('If true, the deployment is the one to undo. Otherwise it is the new one'),
    reverted: z.int(),
    removals: z.int().describe('How many of those come down'),
    skipped: z.int(),
    waitsFor: z.enum(['approval', 'build']).nullable().describe('What must happen before the pages go back'),
    fingerprint: z.string().describe('Stands for the pages that go back'),
    items: z.array(revertItemSchema),
  })
  .meta({ id: 'Revert' })

export type Revert = z.output<typeof revertSchema>

/**
 * Puts each page of a live deployment back to the version and the dates that it had before, as one new deployment.
 * Pages that have changed since are left alone, and named.
 */
export const revertDeployment = operation({
  input: revertDeploymentSchema,
  output: revertSchema,
  http: { method: 'POST', path: '/deployments/{deploymentId}/revert', summary: 'Undo a deployment, or preview that' },
  async run(ctx, input): Promise<Revert> {
    const { client } = ctx.db
    const undone = deploymentView(ctx, await requireDeploymentAction(client, ctx, input.deploymentId, 'revert'))
    if (input.dryRun) return present(ctx, undone, await planRevert(client, ctx, undone.id, findDocuments), true)
    const skipIfStopped = await askBeforeHook(ctx, undone.id)

    const revert = await ctx.db.transaction(async (tx) => {
      const planned = await planRevert(tx, ctx, undone.id, lockDocuments)
      if ((input.expectedFingerprint ?? fingerprintOf(planned)) !== fingerprintOf(planned)) {
        throw new Refusal(
          'STALE_VERSION',
          'Some of its pages changed after the preview, so nothing was undone. Check again.',
        )
      }
      const waits = undoWaitsFor(ctx, planned) !== null
      const steps = waits ? planned : planned.map(skipIfStopped)
      const taken = steps.filter(({ outcome }) => outcome !== 'skipped')
      if (taken.length === 0) {
        const example = steps[0] && ` “${steps[0].title}”: ${steps[0].reason}`
        throw new Refusal('INVALID_TRANSITION', `None of its pages can be put back.${example ?? ''}`)
      }
      const id = await (waits ? queueRevert : revertAtOnce)(tx, ctx, undone.id, taken)
      return present(ctx, await readDeployment(tx, ctx, id), steps, false)
    })

    if (!revert.waitsFor) await runAfterHooksOnDeployment(client, ctx, revert.id)
    return revert
  },
})

/** Asks the before hook about an undo that goes out at once, under no lock. Gives a function that skips each step that did not pass. */
async function askBeforeHook(ctx: Context, deploymentId: string): Promise<(step: RevertStep) => RevertStep> {
  if (!ctx.config.hooks.beforeStatusChange) return (step) => step
  const steps = await planRevert(ctx.db.client, ctx, deploymentId, findDocuments)
  const asked = undoWaitsFor(ctx, steps) ? [] : steps.filter(({ outcome }) => outcome !== 'skipped')
  const objections = await runBeforeHooksOnPages(ctx.db.client, ctx, targetsOf(asked))
  const wasAsked = new Set(asked.map(({ documentId }) => documentId))

  return (step) => {
    const reason = wasAsked.has(step.documentId) ? objections.get(step.documentId) : 'It changed just now.'
    return step.outcome === 'skipped' || !reason ? step : { ...step, outcome: 'skipped', reason, schedule: undefined }
  }
}

function fingerprintOf(steps: RevertStep[]): string {
  const hash = createHash('sha256')
  for (const { documentId, outcome, schedule } of steps) hash.update([documentId, outcome, schedule].join())
  return hash.digest('hex')
}

function present(ctx: Context, deployment: DeploymentView, steps: RevertStep[], dryRun: boolean): Revert {
  const skipped = steps.filter(({ outcome }) => outcome === 'skipped').length
  const items = steps.map((step) => revertItemSchema.parse(step))
  const removals = steps.filter(({ outcome }) => outcome === 'removed').length
  const outcome = { reverted: steps.length - skipped, removals, skipped, waitsFor: undoWaitsFor(ctx, steps) }
  return { ...deployment, dryRun, ...outcome, fingerprint: fingerprintOf(steps), items }
}
