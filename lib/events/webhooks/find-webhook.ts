import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isUuid } from '@/lib/platform/schemas'

export const webhookIdSchema = z.strictObject({ webhookId: idSchema })

/** A webhook's row, which has its address and secrets, and so never goes into a response, an audit row or the log. */
export type Webhook = Prisma.WebhookGetPayload<object>

export async function findWebhook(db: Queryable, ctx: Context, id: string): Promise<Webhook> {
  const webhook = isUuid(id) && (await db.webhook.findFirst({ where: { id, workspaceId: ctx.workspace.id } }))
  if (!webhook) throw noSuchWebhook()
  return webhook
}

export async function lockWebhook(tx: Queryable, ctx: Context, id: string): Promise<Webhook> {
  if (isUuid(id)) {
    await tx.$executeRaw`SELECT FROM webhooks WHERE id = ${id}::uuid AND workspace_id = ${ctx.workspace.id}::uuid FOR UPDATE`
  }
  return findWebhook(tx, ctx, id)
}

export function noSuchWebhook(): Refusal {
  return new Refusal('NOT_FOUND', 'There is no such webhook. Check its id.')
}

/** The details by which an audit row names a webhook. */
export function auditDetailsOf({ id, name }: Pick<Webhook, 'id' | 'name'>): { webhookId: string; name: string } {
  return { webhookId: id, name }
}
