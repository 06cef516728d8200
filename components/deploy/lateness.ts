import { formatDuration } from '@/lib/platform/time/format'
import type { DeploymentView } from '@/lib/publishing/deployments/deployments'

/** `4 ms late` or `3 min late`. A change by hand had no instant to keep. */
export function lateness({ lateMs, initiator }: Pick<DeploymentView, 'lateMs' | 'initiator'>): string | null {
  if (lateMs === null || initiator.type !== 'system') return null
  return `${formatElapsed(lateMs)} late`
}

export function formatElapsed(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.floor(milliseconds)} ms` : formatDuration(milliseconds)
}
