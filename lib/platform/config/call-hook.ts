import pLimit from 'p-limit'
import pMap from 'p-map'
import pTimeout, { TimeoutError } from 'p-timeout'
import { maskSecrets } from '@/lib/platform/mask-secrets'
import { messageOf } from '@/lib/platform/refusal'
import type { Config } from './config'

/**
 * The most calls at once for one list of events. It is below the hook's own limit, so a slow list cannot stall the
 * rest.
 */
export const CALLS_PER_LIST = 8
const CALLS_PER_HOOK = 32

const limits = {
  beforeStatusChange: pLimit(CALLS_PER_HOOK),
  afterStatusChange: pLimit(CALLS_PER_HOOK),
  beforeRead: pLimit(CALLS_PER_HOOK),
}

type HookName = keyof Config['hooks']
type EventOf<Name extends HookName> = Parameters<NonNullable<Config['hooks'][Name]>>[0]

type HookOutcome<Event> = { event: Event } & (
  { ok: true; value: unknown } | { ok: false; error: string; timedOut: boolean }
)

/** Calls an operator's hook once per event, a few at a time and under the timeout. Only `signal` makes it throw. */
export function callHook<Name extends HookName>(
  config: Config,
  name: Name,
  events: EventOf<Name>[],
  signal?: AbortSignal,
): Promise<HookOutcome<EventOf<Name>>[]> {
  const hook = config.hooks[name] as ((event: EventOf<Name>) => unknown) | undefined
  const seconds = config.hookTimeoutSeconds

  async function call(event: EventOf<Name>): Promise<HookOutcome<EventOf<Name>>> {
    try {
      const answer = Promise.resolve(hook?.({ ...event }))
      const message = `It timed out after ${seconds} s.`
      return { event, ok: true, value: await pTimeout(answer, { milliseconds: seconds * 1000, message }) }
    } catch (error) {
      // Editors see this message, and a library's error may quote an address or a key that the hook passed to it.
      const message = maskSecrets(messageOf(error)).slice(0, 500).replaceAll('\0', '').toWellFormed()
      return { event, ok: false, error: message, timedOut: error instanceof TimeoutError }
    }
  }

  return pMap(events, (event) => limits[name](call, event), { concurrency: CALLS_PER_LIST, signal })
}
