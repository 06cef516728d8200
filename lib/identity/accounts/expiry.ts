import { Refusal } from '@/lib/platform/refusal'

export function requireAhead(expiresAt: Date, now: Date): void {
  if (expiresAt <= now) throw new Refusal('TIME_IN_PAST', 'expiresAt: That time has passed. Choose a later one.')
}
