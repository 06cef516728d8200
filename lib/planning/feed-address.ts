import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { hashSecret, newSecret } from '@/lib/identity/accounts/secrets'
import { recordEvent } from '@/lib/identity/audit/record'
import { Refusal } from '@/lib/platform/refusal'

/** When the actor's calendar feed was made, if they have one. Its address cannot be read back. */
export const getFeed = operation({
  desk: 'query',
  async run(ctx): Promise<{ createdAt: string | null }> {
    const feed = await ctx.db.client.calendarFeed.findFirst({ where: ownFeed(ctx) })
    return { createdAt: feed?.createdAt.toISOString() ?? null }
  },
})

/** Gives the actor a new feed address, and revokes the one that they had. */
export const createFeed = operation({
  desk: 'action',
  async run(ctx): Promise<{ url: string }> {
    const { workspaceId, userId } = ownFeed(ctx)
    const secret = newSecret()
    await ctx.db.transaction(async (tx) => {
      const replaced = (await tx.calendarFeed.count({ where: { workspaceId, userId } })) > 0
      await tx.$executeRaw`
        INSERT INTO calendar_feeds (workspace_id, user_id, secret_hash, member_id)
        VALUES (${workspaceId}::uuid, ${userId}::uuid, ${hashSecret(secret)},
          (SELECT user_id FROM memberships WHERE workspace_id = ${workspaceId}::uuid AND user_id = ${userId}::uuid FOR KEY SHARE))
        ON CONFLICT (workspace_id, user_id) DO UPDATE
          SET secret_hash = excluded.secret_hash, member_id = excluded.member_id, created_at = excluded.created_at`
      await recordEvent(tx, ctx, { action: 'feed.created', details: { replaced } })
    })
    return { url: `${ctx.settings.url}/api/calendar/${secret}.ics` }
  },
})

export const revokeFeed = operation({
  desk: 'action',
  async run(ctx): Promise<void> {
    await ctx.db.transaction(async (tx) => {
      const { count } = await tx.calendarFeed.deleteMany({ where: ownFeed(ctx) })
      if (count === 0)
        throw new Refusal('NOT_FOUND', 'You have no calendar feed here. It may have been revoked already.')
      await recordEvent(tx, ctx, { action: 'feed.revoked' })
    })
  },
})

/**
 * The key of the actor's feed. Tokens are refused: a feed shows all that its owner sees, and so would exceed a token's
 * abilities.
 */
function ownFeed({ actor, workspace }: Context): { workspaceId: string; userId: string } {
  if (actor.type !== 'user')
    throw new Refusal('FORBIDDEN', 'A calendar feed belongs to a person. Sign in to manage it.')
  return { workspaceId: workspace.id, userId: actor.id }
}
