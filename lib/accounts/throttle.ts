import pLimit from 'p-limit'
import { RateLimiterPrisma, RateLimiterRes } from 'rate-limiter-flexible'
import { Refusal } from '@/lib/core/refusal'
import type { Database } from '@/lib/db/database'
import { hashSecret } from './secrets'

export const FAILURES_ALLOWED = 10

const WINDOW_SECONDS = 15 * 60

/** Keeps a burst of right passwords from counting as failures, and leaves half of Node's thread pool to other work. */
const inTurn = pLimit(2)

/**
 * Runs an attempt on an account's password, unless too many have failed. It is counted before it runs, so that
 * parallel guesses cannot outrun the count. The key is the email alone: a caller can forge its network address.
 */
export function throttled<Result>(db: Database, email: string, attempt: () => Promise<Result>): Promise<Result> {
  const limiter = limiterOn(db)
  const key = hashSecret(email)

  return inTurn(async () => {
    await limiter.consume(key).catch((reason: unknown) => {
      throw reason instanceof RateLimiterRes ? tooMany(reason) : reason
    })
    const result = await attempt()
    await limiter.delete(key)
    await db.client.rateLimit.deleteMany({ where: { expire: { lt: new Date() } } })
    return result
  })
}

export async function clearThrottle(db: Database, email: string): Promise<void> {
  await limiterOn(db).delete(hashSecret(email))
}

function limiterOn(db: Database): RateLimiterPrisma {
  return new RateLimiterPrisma({
    storeClient: db.client,
    tableName: 'rateLimit',
    keyPrefix: 'sign-in',
    points: FAILURES_ALLOWED,
    duration: WINDOW_SECONDS,
    // Its timer would not run on a serverless host, so a success clears the expired rows instead.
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
