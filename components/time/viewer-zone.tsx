import { useEffect, useSyncExternalStore, type ReactNode } from 'react'
import { requiredContext } from '@/components/data/required-context'
import { rememberPreference } from '@/components/shell/preferences'
import { zoneRulesDigest } from '@/lib/platform/time/zone-rules'
import { currentZoneName, isTimeZone } from '@/lib/platform/time/zones'

/** The zone that the server rendered with. Each component keeps it until that component has hydrated. */
const [RenderedZoneContext, useRenderedZone] = requiredContext<string>("The viewer's zone")

let knownZone: string | undefined

function browserZone(): string {
  if (knownZone) return knownZone
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions()
  return (knownZone = isTimeZone(timeZone) ? currentZoneName(timeZone) : 'UTC')
}

/** No event reports a change of time zone, so the zone is read again whenever the window gets the focus. */
function onWindowFocus(notify: () => void): () => void {
  window.addEventListener('focus', forgetZone)
  window.addEventListener('focus', notify)
  return () => window.removeEventListener('focus', notify)
}

function forgetZone(): void {
  knownZone = undefined
}

export function useViewerZone(): string {
  const rendered = useRenderedZone()
  return useSyncExternalStore(onWindowFocus, browserZone, () => rendered)
}

/** The server renders in the zone that this browser last reported, so times move only on a first visit or after travel. */
export function ViewerZoneProvider({ lastZone, children }: { lastZone: string; children: ReactNode }): ReactNode {
  const zone = useSyncExternalStore(onWindowFocus, browserZone, () => lastZone)
  useEffect(() => {
    rememberPreference('zone', browserZone())
    rememberPreference('zoneRules', zoneRulesDigest(browserZone()))
  }, [zone])
  return <RenderedZoneContext value={lastZone}>{children}</RenderedZoneContext>
}
