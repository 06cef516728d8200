import { createRemoteJWKSet, customFetch, type JWTVerifyGetKey } from 'jose'
import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import type { Settings } from '@/lib/platform/config/settings'
import { fetchOutside, outsideUrlSchema } from '@/lib/platform/fetch-outside'

const TIMEOUT_MS = 5_000

/** The least time between two fetches of an issuer's keys. An unknown key causes a fetch, in case they were rotated. */
const COOLDOWN_MS = 1_000

const discoverySchema = z.object({ issuer: z.string(), jwks_uri: outsideUrlSchema })

const discovered = new LRUCache<string, JWTVerifyGetKey, Settings>({
  max: 100,
  ttl: 60 * 60_000,
  fetchMethod: (issuer, _stale, { context }) => discover(context, issuer),
})

/** The signing keys of an issuer that a trust names. jose keeps them for ten minutes. */
export function issuerKeys(settings: Settings, issuer: string): Promise<JWTVerifyGetKey> {
  return discovered.forceFetch(issuer, { context: settings })
}

async function discover(settings: Settings, issuer: string): Promise<JWTVerifyGetKey> {
  const read = async (url: string): Promise<unknown> => {
    const response = await fetchOutside(settings, url, { signal: AbortSignal.timeout(TIMEOUT_MS) })
    const text = await response.text()
    if (response.status !== 200) throw new Error(`${url} answered ${response.status}`)
    return JSON.parse(text)
  }

  const document = discoverySchema.parse(await read(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`))
  if (document.issuer !== issuer) throw new Error(`the issuer calls itself ${document.issuer}, and not ${issuer}`)
  return createRemoteJWKSet(new URL(document.jwks_uri), {
    cooldownDuration: COOLDOWN_MS,
    [customFetch]: async (url) => Response.json(await read(url)),
  })
}
