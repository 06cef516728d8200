import { buffer } from 'node:stream/consumers'
import type { HttpClient } from 'isomorphic-git'

/** isomorphic-git's own client cannot be aborted while it fetches, so a silent remote would hold a site for ever. */
export function httpTransport(signal: AbortSignal): HttpClient {
  return {
    async request({ url, method, headers, body }) {
      const response = await fetch(url, { method, headers, body: body && (await buffer(body)), signal })
      return {
        url: response.url,
        method,
        statusCode: response.status,
        statusMessage: response.statusText,
        headers: Object.fromEntries(response.headers),
        body: (response.body ?? undefined) as AsyncIterableIterator<Uint8Array> | undefined,
      }
    },
  }
}
