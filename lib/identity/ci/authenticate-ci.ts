import { decodeJwt, jwtVerify, type JWTPayload } from 'jose'
import { abilityFor } from '@/lib/identity/access/abilities'
import type { Actor, Confinement, Principal } from '@/lib/identity/access/actor'
import { countCall } from '@/lib/identity/accounts/count-call'
import { sql } from '@/lib/platform/db/sql'
import { log } from '@/lib/platform/log'
import { messageOf, Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { isStorable } from '@/lib/platform/schemas'
import { audienceOf, trustIdIn } from './audience'
import { issuerKeys } from './issuer-keys'
import { providerOf } from './providers'

const CLOCK_TOLERANCE_SECONDS = 5

interface Trust extends Pick<Principal, 'isSiteAdmin'>, Required<Omit<Confinement, 'abilities'>> {
  id: string
  name: string
  userId: string
  issuer: string
  claims: Record<string, string>
  collections: string[]
  /** The database's clock, which decides whether a token has expired. */
  now: Date
}

/** Whether a bearer token is a JWT, whose encoded header starts with `eyJ` as no API token does. */
export function isJwt(bearer: string | undefined): bearer is string {
  return /^eyJ[\w-]*\.[\w-]*\.[\w-]*$/.test(bearer ?? '')
}

/** Authenticates a pipeline by its OIDC token. A refusal tells the caller nothing, so its cause goes to the log. */
export async function authenticateCi(runtime: Runtime, jwt: string): Promise<Principal> {
  const trust = await findTrust(runtime, jwt)
  const payload = await verify(runtime, trust, jwt).catch((error: unknown) => refuse(messageOf(error), trust.id))
  await countCall(runtime, sql`ci_trusts`, trust.id)

  const { id, name, userId, isSiteAdmin, workspaceId, minimumStatus } = trust
  const abilities = trust.collections.flatMap((path) => [abilityFor(path, 'changeStatus'), abilityFor(path, 'publish')])
  return {
    actor: { type: 'ci', id, name, userId, ci: runOf(trust, payload) },
    isSiteAdmin,
    confinedTo: { workspaceId, abilities, minimumStatus },
  }
}

/** Finds the trust that an unverified token names. Keys then come from the trust's issuer, never from the token's. */
async function findTrust({ db }: Runtime, jwt: string): Promise<Trust> {
  const id = trustIdIn(decode(jwt).aud) ?? refuse('its audience is not that of a CI trust')
  const [trust] = await db.client.$queryRaw<Trust[]>`
    SELECT t.id, t.name, u.id AS "userId", u.is_site_admin AS "isSiteAdmin", t.workspace_id AS "workspaceId", t.issuer,
      t.claims, t.minimum_status::text AS "minimumStatus", utc_now() AS now,
      ARRAY(SELECT path FROM collections WHERE id = ANY(t.collection_ids)) AS collections
    FROM ci_trusts t JOIN users u ON u.id = t.owner_id WHERE t.id = ${id}::uuid`
  return trust ?? refuse('there is no such trust, or it has been revoked', id)
}

function decode(jwt: string): JWTPayload {
  try {
    return decodeJwt(jwt)
  } catch (error) {
    return refuse(messageOf(error))
  }
}

async function verify({ settings }: Runtime, trust: Trust, jwt: string): Promise<JWTPayload> {
  const { payload } = await jwtVerify(jwt, await issuerKeys(settings, trust.issuer), {
    issuer: trust.issuer,
    audience: audienceOf(trust.id),
    requiredClaims: ['exp'],
    currentDate: trust.now,
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  })
  for (const [name, trusted] of Object.entries(trust.claims)) {
    const given = claimOf(payload, name)
    if (given !== trusted) throw new Error(`its claim ${name} is ${given ?? 'missing'}, and the trust wants ${trusted}`)
  }
  return payload
}

/** A claim's value as text, since issuers differ on whether an id is a number. */
function claimOf(payload: JWTPayload, name: string | undefined): string | null {
  const value = name && payload[name]
  if (typeof value === 'number' || typeof value === 'boolean') return String(value)
  return typeof value === 'string' && isStorable(value) ? value : null
}

function runOf(trust: Trust, payload: JWTPayload): Actor['ci'] {
  const names = providerOf(trust.claims)?.claims
  return {
    repository: claimOf(payload, names?.repository) ?? claimOf(payload, names?.repositoryId) ?? '',
    ref: claimOf(payload, names?.ref) ?? claimOf(payload, 'ref'),
    run: claimOf(payload, names?.run),
  }
}

function refuse(cause: string, trustId?: string): never {
  log.warn({ trustId, cause }, 'CI token refused')
  throw new Refusal('UNAUTHENTICATED', "This token was not accepted. The server's log has the cause.")
}
