import { randomUUID } from 'node:crypto'
import { Readable } from 'node:stream'
import { after } from 'next/server'
import { getRuntime, type Runtime } from '@/lib/platform/runtime'
import type { Answer } from '@/lib/reading/answers/answer'
import { AnswerCache } from '@/lib/reading/answers/answer-cache'
import { addressAt } from './address-at'
import { slotPreparer } from './prepare-slots'

/** The hash of the source, which the build sets. In development an edit reloads this module, and so gives a new one. */
const RELEASE = process.env.PRESSTIME_SOURCE_HASH || randomUUID()

interface Answers {
  cache: AnswerCache
  prepareSlots: () => Promise<void>
}

const byRuntime = new WeakMap<Runtime, Answers>()

export function answersOf(runtime: Runtime): Answers {
  let answers = byRuntime.get(runtime)
  if (!answers) {
    const cache = new AnswerCache(runtime, RELEASE)
    byRuntime.set(runtime, (answers = { cache, prepareSlots: slotPreparer(cache) }))
  }
  return answers
}

/** The route handler of every public address. Under the launcher, `front.ts` has answered nearly all of them before. */
export async function answerReader({ url, headers, signal }: Request): Promise<Response> {
  const { pathname, search } = new URL(url)
  const address = addressAt(pathname + search)
  if (!address) return new Response(null, { status: 404 })
  const runtime = await getRuntime()
  const { cache, prepareSlots } = answersOf(runtime)
  // A function has no timer between requests, so its readers set off the look at coming slots.
  if (runtime.settings.onVercel) after(prepareSlots)
  const [ifNoneMatch, acceptEncoding] = [headers.get('If-None-Match'), headers.get('Accept-Encoding')]
  return responseOf(await cache.answer(address, { ifNoneMatch, acceptEncoding, gone: () => signal }))
}

function responseOf({ status, headers, body }: Answer): Response {
  return new Response((body instanceof Readable ? Readable.toWeb(body) : body) as BodyInit | null, { status, headers })
}
