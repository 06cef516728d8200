import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { may, mayManage } from '@/lib/identity/access/permissions'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import { WITH_OWNER } from '@/lib/identity/accounts/list-tokens'
import { makerTokenSchema, makerTokenView } from '@/lib/identity/accounts/maker-token'
import type { Prisma, Queryable } from '@/lib/platform/db/sql'
import { isoSchema, namedSchema } from '@/lib/platform/schemas'
import { audienceOf } from './audience'

export const trustViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    audience: z.string().describe('The pipeline asks its issuer for a token with this audience'),
    issuer: z.string(),
    claims: z.record(z.string(), z.string()),
    collections: z.array(z.string()),
    minimumStatus: z.enum(REVIEW_STATUSES),
    owner: namedSchema.describe('Who made it. It never holds more than they do'),
    makerToken: makerTokenSchema.describe('The token that made it, and that it ends with. Null if a person did'),
    createdAt: isoSchema,
    lastUsedAt: isoSchema.nullable(),
  })
  .meta({ id: 'CiTrust' })

export type TrustView = z.output<typeof trustViewSchema>

export function trustView(ctx: Context, trust: Prisma.CiTrustGetPayload<{ include: typeof WITH_OWNER }>): TrustView {
  const { id, name, issuer, minimumStatus, owner } = trust
  return {
    id,
    name,
    audience: audienceOf(id),
    issuer,
    claims: trust.claims as TrustView['claims'],
    collections: ctx.collections.filter((each) => trust.collectionIds.includes(each.id)).map(({ path }) => path),
    minimumStatus,
    owner,
    makerToken: makerTokenView(trust),
    createdAt: trust.createdAt.toISOString(),
    lastUsedAt: trust.lastUsedAt?.toISOString() ?? null,
  }
}

export const listCiTrusts = operation({
  output: z.array(trustViewSchema),
  http: { method: 'GET', path: '/ci-trusts', summary: 'List CI trusts' },
  desk: 'query',
  run: (ctx): Promise<TrustView[]> => findTrusts(ctx.db.client, ctx),
})

/** The trusts that the actor may see and revoke, newest first: those that they could have made, or all for a manager. */
export async function findTrusts(db: Queryable, ctx: Context): Promise<TrustView[]> {
  const trusts = await db.ciTrust.findMany({
    where: { workspaceId: ctx.workspace.id },
    include: WITH_OWNER,
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
  })
  const inReach = ({ collections }: TrustView): boolean =>
    mayManage(ctx) || (collections.length > 0 && collections.every((path) => may(ctx, 'publish', { path })))
  return trusts.map((trust) => trustView(ctx, trust)).filter(inReach)
}
