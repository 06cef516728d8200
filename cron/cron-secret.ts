import { timingSafeEqual } from 'node:crypto'
import { hashSecret } from '@/lib/accounts/secrets'
import type { Settings } from '@/lib/config/settings'
import { Refusal } from '@/lib/core/refusal'

/** Without a configured secret nobody may call, on any host. */
export function requireCronSecret({ cronSecret }: Settings, given: string | undefined): void {
  const digest = (secret: string): Buffer => Buffer.from(hashSecret(secret))
  if (cronSecret && given && timingSafeEqual(digest(given), digest(cronSecret))) return
  throw new Refusal(
    'UNAUTHENTICATED',
    'Set CRON_SECRET on the server, and send it as "Authorization: Bearer <secret>".',
  )
}
