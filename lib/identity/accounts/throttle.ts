import pLimit from 'p-limit'
import { RateLimiterPrisma, RateLimiterRes } from 'rate-limiter-flexible'
import type { Database } from '@/lib/platform/db/database'
import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { hashSecret } from './secrets'

export const FAILURES_ALLOWED = 10

const WINDOW_SECONDS = 15 * 60

const KEY_PREFIX = 'sign-in'

/**
 * Few attempts run at once, so that a burst of right passwords does not count as failures, and Node keeps a thread
 * free.
 */
const CONCURRENCY = { strangers: pLimit(2), known: pLimit(1) }

/** How many attempts are waiting or running: those of all strangers together, and those of each known caller. */
const queued = new Map<string, number>()

interface PasswordCaller {
  email: string
  /** Identifies a caller that has signed in to this account before, and so gets its own count and queue. */
  knownAs?: string
}

/**
 * Runs an attempt on an account's password, unless too many have failed or are waiting. It is counted before it runs,
 * so that parallel guesses cannot outrun the count. Unknown callers share one count for the email, since they can forge
 * a network address.
 */
export async function throttled<Result>(
  db: Database,
  { email, knownAs }: PasswordCaller,
  attempt: () => Promise<Result>,
): Promise<Result> {
  const limiter = limiterOn(db)
  const key = knownAs ? `${hashSecret(email)}:${knownAs}` : hashSecret(email)
  const leave = knownAs ? joinQueue(key, LIMITS.waitingKnownSignIns) : joinQueue('strangers', LIMITS.waitingSignIns)

  return CONCURRENCY[knownAs ? 'known' : 'strangers'](async () => {
    await limiter.consume(key).catch((reason: unknown) => {
      throw reason instanceof RateLimiterRes ? tooMany(reason) : reason
    })
    await db.client.rateLimit.deleteMany({ where: { expire: { lt: new Date() } } })
    const result = await attempt()
    await limiter.delete(key)
    return result
  }).finally(leave)
}

/** Clears all of an account's failed attempts, by strangers and by known callers. */
export async function clearThrottle(db: Database, email: string): Promise<void> {
  await db.client.rateLimit.deleteMany({ where: { key: { startsWith: `${KEY_PREFIX}:${hashSecret(email)}` } } })
}

/** Joins a queue unless it is full, and gives the function that leaves it. */
function joinQueue(queue: string, room: number): () => void {
  const length = (): number => queued.get(queue) ?? 0
  if (length() >= room) {
    throw new Refusal('RATE_LIMITED', 'Too many attempts to sign in are waiting. Try again in a moment.', {
      retryAfterSeconds: 5,
    })
  }
  queued.set(queue, length() + 1)
  return () => void (length() > 1 ? queued.set(queue, length() - 1) : queued.delete(queue))
}

function limiterOn(db: Database): RateLimiterPrisma {
  return new RateLimiterPrisma({
    storeClient: db.client,
    tableName: 'rateLimit',
    keyPrefix: KEY_PREFIX,
    points: FAILURES_ALLOWED,
    duration: WINDOW_SECONDS,
    // The library's timer would not run on a serverless host, so each attempt clears the expired rows instead.
    clearExpiredByTimeout: false,
  })
}

function tooMany({ msBeforeNext }: RateLimiterRes): Refusal {
  const retryAfterSeconds = Math.max(1, Math.ceil(msBeforeNext / 1000))
  const minutes = Math.ceil(retryAfterSeconds / 60)
  const wait = minutes === 1 ? 'a minute' : `${minutes} minutes`
  return new Refusal('RATE_LIMITED', `Too many failed attempts to sign in. Try again in ${wait}.`, {
    retryAfterSeconds,
  })
}
