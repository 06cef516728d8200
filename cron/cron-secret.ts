import { isSameSecret } from '@/lib/accounts/secrets'
import type { Settings } from '@/lib/config/settings'
import { Refusal } from '@/lib/core/refusal'

/** Without a configured secret nobody may call, on any host. */
export function requireCronSecret({ cronSecret }: Settings, given: string | undefined): void {
  if (isSameSecret(given, cronSecret)) return
  throw new Refusal(
    'UNAUTHENTICATED',
    'Set CRON_SECRET on the server, and send it as "Authorization: Bearer <secret>".',
  )
}
