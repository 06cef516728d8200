import type { ComponentProps, ReactNode } from 'react'
import { Combobox, type ComboboxOption } from '@/components/ui/combobox'
import { formatOffset } from '@/lib/platform/time/format'
import type { InstantLike } from '@/lib/platform/time/wall-time'
import { listTimeZones, zoneLabel } from '@/lib/platform/time/zones'
import { useViewerZone } from './viewer-zone'

interface ZoneSelectProps extends Omit<ComponentProps<typeof Combobox>, 'options' | 'searchLabel' | 'children'> {
  /** The instant whose offsets the list shows. Default: the present. */
  at?: InstantLike
  /** Listed at the top, with the chosen zone and the viewer's. */
  suggested?: string[]
}

export function ZoneSelect({ at, suggested = [], ...rest }: ZoneSelectProps): ReactNode {
  const viewerZone = useViewerZone()
  const options = (): ComboboxOption[] => zoneOptions([rest.value, viewerZone, ...suggested], at)
  return (
    <Combobox {...rest} options={options} searchLabel="Search by city or offset">
      {zoneLabel(rest.value)}
    </Combobox>
  )
}

function zoneOptions(first: string[], at: InstantLike = Date.now()): ComboboxOption[] {
  return [...new Set([...first, ...listTimeZones()])].map((zone) => ({
    value: zone,
    label: zoneLabel(zone),
    detail: formatOffset(at, zone),
    keywords: zone,
  }))
}
