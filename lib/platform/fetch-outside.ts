import fetch, { type RequestInit, type Response } from 'node-fetch'
import { useAgent as agentFor } from 'request-filtering-agent'
import { z } from 'zod'
import type { Settings } from '@/lib/platform/config/settings'
import { LIMITS } from './limits'
import { Refusal } from './refusal'
import { lineSchema } from './schemas'

type Policy = Pick<Settings, 'allowPrivateUrls'>

export const outsideUrlSchema = lineSchema(LIMITS.urlLength).refine(
  (text) => z.url({ protocol: /^https?$/ }).safeParse(text).success && URL.canParse(text),
  'Use an address that starts with https://.',
)

export function requireHttps({ allowPrivateUrls }: Policy, url: string): void {
  if (allowPrivateUrls || new URL(url).protocol === 'https:') return
  throw new Refusal(
    'VALIDATION',
    'Use an address that starts with https://. Plain HTTP needs the operator to set PRESSTIME_ALLOW_PRIVATE_URLS.',
  )
}

/**
 * Calls an address that a user chose. A private address is refused as the connection is made, because a name may resolve
 * differently each time. Node's own `fetch` takes no agent, and so cannot do that. Redirects are not followed.
 */
export async function fetchOutside(
  policy: Policy,
  url: string,
  init: Pick<RequestInit, 'method' | 'headers' | 'body'> & { signal: AbortSignal },
): Promise<Response> {
  requireHttps(policy, url)
  const agent = policy.allowPrivateUrls ? undefined : agentFor(new URL(url).href)
  return fetch(url, { ...init, agent, redirect: 'manual', size: LIMITS.outsideAnswerBytes })
}
