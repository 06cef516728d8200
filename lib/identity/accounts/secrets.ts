import { createHash, randomBytes, timingSafeEqual } from 'node:crypto'
import type { Settings } from '@/lib/platform/config/settings'
import { Refusal } from '@/lib/platform/refusal'

/** The operator has two secrets, so that a monitor that reads metrics cannot start a sweep. */
const VARIABLES = { cronSecret: 'CRON_SECRET', metricsSecret: 'PRESSTIME_METRICS_SECRET' }

/** 256 random bits, safe in a URL or a header. */
export function newSecret(): string {
  return randomBytes(32).toString('base64url')
}

/** What is stored of a token or a link. A fast hash is enough, because a random secret is in no dictionary. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex')
}

/** Refuses a caller who lacks the operator's secret. While the secret is unset, it refuses everyone. */
export function requireOperatorSecret(
  settings: Settings,
  name: keyof typeof VARIABLES,
  given: string | undefined,
): void {
  const digest = (secret: string): Buffer => Buffer.from(hashSecret(secret))
  const secret = settings[name]
  if (secret && given && timingSafeEqual(digest(given), digest(secret))) return
  throw new Refusal(
    'UNAUTHENTICATED',
    `Set ${VARIABLES[name]} on the server, and send it as "Authorization: Bearer <secret>".`,
  )
}
