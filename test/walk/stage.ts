import { principalOf, type Principal } from '@/lib/identity/access/actor'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { hashPassword } from '@/lib/identity/accounts/passwords'
import type { Database } from '@/lib/platform/db/database'
import { tokenOf } from '../api'
import { openScene, type Scene } from '../api-examples'
import { openDesk } from '../desk'

/** Each may do all that those before it may. The stranger is an Admin of another workspace. */
export const RANKS = ['nobody', 'stranger', 'Viewer', 'Writer', 'Editor', 'Admin', 'site administrator'] as const

export type Rank = (typeof RANKS)[number]

export interface Caller {
  rank: Rank
  principal: Principal | null
  token?: string
  /** The stranger's own workspace. */
  home?: string
  /** Only for those who may enter the scene's workspace. */
  ctx?: Context
  /** The same through their token. */
  tokenCtx?: Context
}

/** The scene as one caller finds it. */
export type Stage = Scene & { caller: Caller }

export const PASSWORD = 'the old password'

/** The members are new ones, who made nothing in the scene and so may approve what others have asked for. */
export async function openStage(db: Database): Promise<{ scene: Scene; callers: Caller[] }> {
  const other = await openDesk(db)
  const scene = await openScene(db)
  const { desk } = scene
  const passwordHash = await hashPassword(PASSWORD)

  async function callerOf(rank: Rank, { actor, workspace }: Context, token?: string): Promise<Caller> {
    const principal = principalOf(await db.client.user.update({ where: { id: actor.id }, data: { passwordHash } }))
    const ctx = await enterWorkspace(desk.runtime, principal, workspace.slug)
    token ??= await tokenOf(ctx)
    if (rank === 'stranger') return { rank, principal, token, home: workspace.slug }
    const tokenCtx = await enterWorkspace(desk.runtime, await authenticateToken(desk.runtime, token), workspace.slug)
    return { rank, principal, token, ctx, tokenCtx }
  }
  const callers: Caller[] = [
    { rank: 'nobody', principal: null },
    await callerOf('stranger', await other.member('Admin')),
  ]
  for (const role of ['Viewer', 'Writer', 'Editor', 'Admin'] as const) {
    callers.push(await callerOf(role, await desk.member(role)))
  }
  callers.push(await callerOf('site administrator', desk.admin, scene.token))
  return { scene, callers }
}
