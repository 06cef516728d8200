import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { mayManage } from '@/lib/identity/access/permissions'
import type { Prisma } from '@/lib/platform/db/sql'
import { pageOf, pageSchema, pagingSchema, type Page, type Paging } from '@/lib/platform/paging'
import { isoSchema, namedSchema } from '@/lib/platform/schemas'
import { makerTokenSchema, makerTokenView } from './maker-token'

export const tokenViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    abilities: z.array(z.string()),
    siteWide: z
      .boolean()
      .describe("A site administrator's token, which holds in every workspace whatever its owner holds"),
    owner: namedSchema,
    makerToken: makerTokenSchema.describe('The token that made it, and that it ends with. Null if a person did'),
    made: z
      .object({ tokens: z.int(), ciTrusts: z.int(), webhooks: z.int() })
      .describe('What it made itself, in any workspace. That ends with it, as does whatever those tokens made'),
    createdAt: isoSchema,
    expiresAt: isoSchema.nullable().describe('Null: it lasts until it is revoked'),
    lastUsedAt: isoSchema.nullable(),
  })
  .meta({ id: 'Token' })

export type TokenView = z.output<typeof tokenViewSchema>

export const WITH_OWNER = { owner: { select: { id: true, name: true } } } as const

export const TOKEN_RELATIONS = {
  ...WITH_OWNER,
  _count: { select: { tokens: true, ciTrusts: true, webhooks: true } },
} as const

export function tokenView(token: Prisma.ApiTokenGetPayload<{ include: typeof TOKEN_RELATIONS }>): TokenView {
  const { id, name, abilities, workspaceId, owner, createdAt, expiresAt, lastUsedAt } = token
  return {
    id,
    name,
    abilities,
    siteWide: workspaceId === null,
    owner,
    makerToken: makerTokenView(token),
    made: token._count,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }
}

/**
 * The tokens that an actor may see and revoke: a person their own, a token itself, and whoever manages the workspace
 * all of its tokens. A narrow token that leaks therefore cannot revoke its owner's others.
 */
export function tokensInReach({ actor, abilities, workspace }: Context): Prisma.ApiTokenWhereInput {
  const own: Prisma.ApiTokenWhereInput = {
    ...(actor.type === 'user' ? { ownerId: actor.id } : { id: actor.id }),
    OR: [{ workspaceId: workspace.id }, { workspaceId: null }],
  }
  return mayManage({ abilities }) ? { OR: [own, { workspaceId: workspace.id }] } : own
}

/** Lists the tokens that the actor may see, newest first. */
export const listTokens = operation({
  input: pagingSchema,
  output: pageSchema(tokenViewSchema),
  http: { method: 'GET', path: '/tokens', summary: 'List API tokens' },
  desk: 'query',
  async run(ctx, paging: Paging = {}): Promise<Page<TokenView>> {
    const tokens = await ctx.db.client.apiToken.findMany({
      where: tokensInReach(ctx),
      include: TOKEN_RELATIONS,
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    })
    return pageOf(tokens.map(tokenView), paging)
  },
})
