/** How long the server may say nothing, before its answer or in the middle of it. */
export const SILENCE_MS = 30_000

/** The limit on silence for a call that is slow on purpose, such as an import while it reads its file. */
const LONG_SILENCE_MS = 300_000

/** A browser does not say how far an upload has come, so a request also gets the time that a slow line needs for it. */
const SLOW_BYTES_PER_MS = 16

let longCalls = 0

/** Applies `LONG_SILENCE_MS` to a server action. Call it in the same tick as the action. */
export function allowLongSilence<Result>(call: Promise<Result>): Promise<Result> {
  longCalls++
  return call.finally(() => longCalls--)
}

/**
 * A `fetch` that gives up on a silent server. It has to replace the page's own: Next.js takes no signal for a server
 * action and sends them one at a time, so a request that was merely given up on would still hold back its own retry.
 */
export function withTimeLimit(send: typeof fetch): typeof fetch {
  return async (input, init) => {
    const isLong = longCalls > 0 && new Headers(init?.headers).has('next-action')
    const silence = isLong ? LONG_SILENCE_MS : SILENCE_MS
    const controller = new AbortController()
    let timer: ReturnType<typeof setTimeout> | undefined
    function allow(ms: number): void {
      clearTimeout(timer)
      timer = setTimeout(() => controller.abort(new DOMException('The server did not answer.', 'TimeoutError')), ms)
    }

    const { signal } = init ?? {}
    signal?.throwIfAborted()
    signal?.addEventListener('abort', () => controller.abort(signal.reason))
    allow(silence + sizeOf(init?.body) / SLOW_BYTES_PER_MS)
    const response = await send(input, { ...init, signal: controller.signal }).finally(() => clearTimeout(timer))

    async function watch(body: ReadableStreamDefaultReader | undefined): Promise<void> {
      do allow(silence)
      while (body && !(await body.read()).done)
    }
    // A failure is ignored here, because the caller's own read of the response fails too.
    void Promise.allSettled([watch(response.clone().body?.getReader())]).then(() => clearTimeout(timer))
    return response
  }
}

function sizeOf(body: RequestInit['body']): number {
  if (body instanceof FormData) return [...body.values()].reduce((sum, part) => sum + sizeOf(part), 0)
  return body instanceof Blob ? body.size : typeof body === 'string' ? body.length : 0
}
