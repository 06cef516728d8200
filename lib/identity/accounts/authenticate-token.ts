import type { Principal } from '@/lib/identity/access/actor'
import { sql } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { countCall } from './count-call'
import { hashSecret } from './secrets'

interface TokenRow {
  id: string
  name: string
  userId: string
  isSiteAdmin: boolean
  workspaceId: string | null
  abilities: string[]
  expired: boolean | null
}

export async function authenticateToken(runtime: Runtime, secret: string | undefined): Promise<Principal> {
  if (!secret) throw new Refusal('UNAUTHENTICATED', 'Send an API token in the header "Authorization: Bearer <token>".')
  const [token] = await runtime.db.client.$queryRaw<TokenRow[]>`
    SELECT t.id, t.name, u.id AS "userId", u.is_site_admin AS "isSiteAdmin", t.workspace_id AS "workspaceId", t.abilities,
      t.expires_at <= utc_now() AS expired
    FROM api_tokens t JOIN users u ON u.id = t.owner_id
    WHERE t.secret_hash = ${hashSecret(secret)}`
  if (!token) throw new Refusal('UNAUTHENTICATED', 'This API token is wrong, or has been revoked. Use another.')
  if (token.expired) throw new Refusal('UNAUTHENTICATED', 'This API token has expired. Make another in Settings.')
  await countCall(runtime, sql`api_tokens`, token.id)

  const { id, name, userId, isSiteAdmin, workspaceId, abilities } = token
  return {
    actor: { type: 'token', id, name, userId },
    isSiteAdmin,
    confinedTo: workspaceId ? { workspaceId, abilities } : null,
  }
}
