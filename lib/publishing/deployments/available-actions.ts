import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { may, mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { Refusal } from '@/lib/platform/refusal'
import { OWN_REQUEST } from '@/lib/publishing/schedules/approval-wording'
import { NO_RETRY_WHILE_PAUSED } from '@/lib/publishing/schedules/obstacles'
import { whySchedulingOff } from '@/lib/publishing/schedules/scheduling-off'
import type { DeploymentStatus } from './transitions'

const WITHDRAWN = 'Its pages have been edited, moved or cancelled since, so it will not be tried again.'

const actionSchema = z
  .object({ unavailable: z.string().optional().describe('Why it would be refused now. Left out if it may be done') })
  .meta({ id: 'DeploymentAction' })

export const deploymentActionsSchema = z.object({
  revert: actionSchema.optional().describe('Undoes it once it is live'),
  retry: actionSchema.optional().describe('Tries it again once it has failed'),
  approve: actionSchema.optional().describe('Approves or confirms an undo that waits for a person'),
  cancel: actionSchema.optional().describe('Withdraws or turns down an undo that waits for a person'),
})

type DeploymentActions = z.output<typeof deploymentActionsSchema>

export type DeploymentAction = keyof DeploymentActions

/** What decides a deployment's actions. */
export interface DeploymentFacts {
  status: DeploymentStatus
  /** Of all its pages, whether or not the actor may see them. */
  collectionIds: string[]
  error: string | null
  retryAt: string | null
  paused: boolean
  needsApproval: boolean
  needsReconfirm: boolean
  ownRequest: boolean
}

/** What a screen offers the actor to do to a deployment. The operations refuse by the same `refusalOf`. */
export function deploymentActions(ctx: Context, deployment: DeploymentFacts): DeploymentActions {
  const offered = mayPublishAnywhere(ctx) ? actionsInState(deployment) : []
  return Object.fromEntries(
    offered.map((action) => {
      const refusal = refusalOf(ctx, deployment, action)
      return [action, refusal ? { unavailable: refusal.message } : {}]
    }),
  )
}

function actionsInState({ status, needsApproval, needsReconfirm }: DeploymentFacts): DeploymentAction[] {
  if (needsApproval || needsReconfirm) return ['approve', 'cancel']
  return status === 'live' ? ['revert'] : status === 'failed' ? ['retry'] : []
}

/** Why an action would be refused now. Null if it may be done. */
export function refusalOf(ctx: Context, deployment: DeploymentFacts, action: DeploymentAction): Refusal | null {
  const { status, collectionIds, paused, needsApproval, needsReconfirm, ownRequest } = deployment
  const collections = ctx.collections.filter(({ id }) => collectionIds.includes(id))
  const invalid = (reason: string | null): Refusal | null => (reason ? new Refusal('INVALID_TRANSITION', reason) : null)

  // Every page of a failed deployment is authorized already, so the right to publish one is enough to retry all.
  if (action === 'retry') {
    if (!collections.some((each) => may(ctx, 'publish', each))) {
      return new Refusal('FORBIDDEN', 'Only someone who may publish its pages can retry a deployment.')
    }
    return invalid(whySchedulingOff(ctx) ?? (paused ? NO_RETRY_WHILE_PAUSED : whyNotRetried(deployment)))
  }
  // An undo goes back whole, so it takes the right to publish every page.
  if (!collections.every((each) => may(ctx, 'publish', each))) {
    return new Refusal('FORBIDDEN', 'Only someone who may publish all of its pages can do that to a deployment.')
  }
  if (action === 'revert') {
    return status === 'live' ? null : invalid('This deployment has not gone live, so there is nothing to undo.')
  }
  if (!needsApproval && !needsReconfirm) return invalid('This deployment is not an undo that is waiting for approval.')
  if (action === 'cancel') return null
  return invalid(whySchedulingOff(ctx)) ?? (ownRequest ? new Refusal('FORBIDDEN', OWN_REQUEST) : null)
}

/** Why no further attempt will follow a deployment's failed one. Null if one will, or none has failed. */
export function whyNotRetried({ status, error, retryAt, paused }: DeploymentFacts): string | null {
  if (error === null || retryAt) return null
  if (paused) return NO_RETRY_WHILE_PAUSED
  return status === 'failed' || status === 'superseded' ? WITHDRAWN : null
}
