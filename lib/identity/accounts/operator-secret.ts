import { timingSafeEqual } from 'node:crypto'
import type { Settings } from '@/lib/platform/config/settings'
import { Refusal } from '@/lib/platform/refusal'
import { hashSecret } from './secrets'

/** Two secrets, so that a monitor cannot start a sweep. */
const VARIABLES = { cronSecret: 'CRON_SECRET', metricsSecret: 'PRESSTIME_METRICS_SECRET' }

/** While the secret is unset nobody may call, on any host. */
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
