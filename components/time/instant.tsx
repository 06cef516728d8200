import type { ReactNode } from 'react'
import { useHydrated } from '@/components/data/use-hydrated'
import { formatCountdown, formatInstant, formatWithZone } from '@/lib/platform/time/format'
import { isSameZone, isTimeZone, zoneLabel } from '@/lib/platform/time/zones'
import { useFromNow } from './clock'
import { useViewerZone } from './viewer-zone'

interface TimeProps {
  at: string
  className?: string
}

/** An instant in the viewer's zone. `bare` leaves the zone's name out, for a list whose heading has a `ZoneName`. */
export function Instant({ at, bare = false, className }: TimeProps & { bare?: boolean }): ReactNode {
  const zone = useViewerZone()
  return (
    <time dateTime={at} title={bare ? formatWithZone(at, zone) : undefined} className={className}>
      <span className="whitespace-nowrap">{formatInstant(at, zone)}</span>
      {!bare && ` (${zoneLabel(zone)})`}
    </time>
  )
}

/** An instant in the viewer's zone, and then in the zone that it was entered in, if that is another. */
export function EnteredInstant({ at, timeZone, className }: TimeProps & { timeZone: string }): ReactNode {
  const viewerZone = useViewerZone()
  // The browser may have other rules for that zone than the server, or not know it.
  const isOther = useHydrated() && !isSameZone(timeZone, viewerZone) && isTimeZone(timeZone)
  return (
    <>
      <Instant at={at} className={className} />
      {isOther && `, which is ${formatWithZone(at, timeZone)}`}
    </>
  )
}

export function ZoneName(): ReactNode {
  return zoneLabel(useViewerZone())
}

/** `in 2 h 5 min` or `3 min ago`, by the database's clock. */
export function Countdown({ at, className }: TimeProps): ReactNode {
  const zone = useViewerZone()
  const text = useFromNow((now) => formatCountdown(at, now))
  return (
    <time dateTime={at} title={formatWithZone(at, zone)} className={className}>
      <span className="whitespace-nowrap tabular-nums">{text}</span>
    </time>
  )
}
