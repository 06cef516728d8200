import { Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import { useFromNow } from '@/components/time/clock'
import { useViewerZone } from '@/components/time/viewer-zone'
import { formatDay, formatTime } from '@/lib/platform/time/format'
import { MINUTE_MS } from '@/lib/platform/time/wall-time'
import { zoneLabel } from '@/lib/platform/time/zones'

export function DeskClock(): ReactNode {
  const zone = useViewerZone()
  const minute = useFromNow((now) => now - (now % MINUTE_MS))
  return (
    <div role="timer" aria-label="Server time" className="flex gap-3 px-2 py-2 text-xs text-faint">
      <Clock className="size-4 shrink-0" />
      <p className="min-w-0">
        <time dateTime={new Date(minute).toISOString()} className="tabular-nums">
          <span className="font-medium text-ink">{formatTime(minute, zone)}</span> · {formatDay(minute, zone)}
        </time>
        <span className="mt-0.5 block truncate">{zoneLabel(zone)}</span>
      </p>
    </div>
  )
}
