import { isSameSecret } from '@/lib/accounts/secrets'
import type { Settings } from '@/lib/config/settings'
import { Refusal } from '@/lib/core/refusal'

/** Not the cron secret, so that a monitor cannot start a sweep. */
export function requireMetricsSecret({ metricsSecret }: Settings, given: string | undefined): void {
  if (isSameSecret(given, metricsSecret)) return
  throw new Refusal(
    'UNAUTHENTICATED',
    'Set PRESSTIME_METRICS_SECRET on the server, and send it as "Authorization: Bearer <secret>".',
  )
}
