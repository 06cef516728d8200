import { z } from 'zod'
import { collectionSchema, type Collection, type Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import { recordEvent } from '@/lib/identity/audit/record'
import type { Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { nameSchema, slugSchema } from '@/lib/platform/schemas'

export const createCollectionSchema = z.strictObject({
  path: slugSchema,
  name: nameSchema,
  publishFrom: z.enum(REVIEW_STATUSES).nullable().optional(),
  requireSecondApprover: z.boolean().optional(),
})

export type CreateCollectionInput = z.output<typeof createCollectionSchema>

export const createCollection = operation({
  input: createCollectionSchema,
  output: collectionSchema,
  http: {
    method: 'POST',
    path: '/collections',
    summary: 'Create a collection',
    description: 'publishFrom defaults to draft.',
    status: 201,
  },
  desk: 'action',
  changesWorkspace: true,
  async run(ctx, input): Promise<Collection> {
    return ctx.db.transaction((tx) => createCollectionIn(tx, ctx, input))
  },
})

export async function createCollectionIn(
  tx: Queryable,
  ctx: Pick<Context, 'actor' | 'abilities' | 'workspace'>,
  { path, name, publishFrom = 'draft', requireSecondApprover = false }: CreateCollectionInput,
  id?: string,
): Promise<Collection> {
  requireAbility(ctx, 'workspace.manage')
  const [collection] = await tx.collection.createManyAndReturn({
    data: { id, workspaceId: ctx.workspace.id, path, name, publishFrom, requireSecondApprover },
    skipDuplicates: true,
    omit: { workspaceId: true },
  })
  if (!collection) throw new Refusal('CONFLICT', `Another collection has the path "${path}". Choose a different one.`)
  await recordEvent(tx, ctx, {
    action: 'collection.created',
    details: { path, name, publishFrom, requireSecondApprover },
  })
  return collection
}
