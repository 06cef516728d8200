import type { IncomingMessage, ServerResponse } from 'node:http'
import { pipeline, Readable } from 'node:stream'
import { guardRequest, whenGone } from '@/app/guard-request'
import { ASSET_ROOT, siteAssets } from '@/app/site/assets'
import { IMAGE_ROOT } from '@/lib/content/images/image-address'
import { log } from '@/lib/platform/log'
import { getRuntime } from '@/lib/platform/runtime'
import type { Answer } from '@/lib/reading/answers/answer'
import type { Reader } from '@/lib/reading/answers/answer-cache'
import { addressAt } from './address-at'
import { answersOf } from './answers'
import { LOOK_EVERY_MS } from './prepare-slots'

/** Answers a request, or leaves it to Next.js through `handle`. */
export type Front = (request: IncomingMessage, response: ServerResponse, handle: () => Promise<void>) => Promise<void>

/** What stands before Next.js in the launcher's server, whose routing alone would cost a reader fifty times the answer. */
export async function openFront(root: string): Promise<Front> {
  // Only the routes are reloaded after an edit.
  if (process.env.NODE_ENV === 'development') return guardRequest
  const { cache, prepareSlots } = answersOf(await getRuntime())
  const assets = siteAssets(root)
  setInterval(() => void prepareSlots(), LOOK_EVERY_MS).unref()

  async function answer({ url = '', headers }: IncomingMessage, response: ServerResponse): Promise<Answer | undefined> {
    const reader: Reader = {
      ifNoneMatch: headers['if-none-match'],
      acceptEncoding: headers['accept-encoding'],
      gone: () => whenGone(response),
    }
    if (url.startsWith(ASSET_ROOT)) {
      const asset = assets.get(url.slice(ASSET_ROOT.length))
      return asset && cache.answerWith(asset, reader)
    }
    const address = addressAt(url)
    const answer = address && (await cache.answer(address, reader))
    // Only the route can tell whether an image that is not public is the sender's to see.
    const mayBePrivate =
      answer?.status === 404 && url.startsWith(IMAGE_ROOT) && (headers.cookie ?? headers.authorization)
    return mayBePrivate ? undefined : answer
  }

  return async (request, response, handle) => {
    const found = (request.method === 'GET' || request.method === 'HEAD') && (await answer(request, response))
    if (!found) return guardRequest(request, response, handle)
    const { status, headers, body } = found
    response.writeHead(status, headers)
    if (!(body instanceof Readable)) response.end(body)
    else if (request.method === 'HEAD') response.end(void body.destroy())
    else pipeline(body, response, (err) => err && !response.closed && log.error({ err }, 'answer cut short'))
  }
}
