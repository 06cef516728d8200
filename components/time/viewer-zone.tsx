'use client'

import { useEffect, useSyncExternalStore, type ReactNode } from 'react'
import { requiredContext } from '@/components/data/required-context'
import { rememberPreference } from '@/components/shell/preferences'
import { currentZoneName, isTimeZone } from '@/lib/time/zones'

const [ZoneContext, useViewerZone] = requiredContext<string>("The viewer's zone")

export { useViewerZone }

function browserZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions()
  return isTimeZone(timeZone) ? currentZoneName(timeZone) : 'UTC'
}

/** No event reports a change of zone. A laptop that has travelled is noticed when its window is next used. */
function onWindowFocus(notify: () => void): () => void {
  window.addEventListener('focus', notify)
  return () => window.removeEventListener('focus', notify)
}

/** The server renders in the zone that this browser last reported, so times move only on a first visit or after travel. */
export function ViewerZoneProvider({ lastZone, children }: { lastZone: string; children: ReactNode }): ReactNode {
  const zone = useSyncExternalStore(onWindowFocus, browserZone, () => lastZone)
  useEffect(() => rememberPreference('zone', browserZone()), [zone])
  return <ZoneContext value={zone}>{children}</ZoneContext>
}
