import { useState, type ReactNode } from 'react'
import { useViewerZone } from '@/components/time/viewer-zone'
import { ZoneSelect } from '@/components/time/zone-select'
import { Field } from '@/components/ui/field'

/** A new workspace's time zone, which starts as the browser's. */
export function WorkspaceZoneField(): ReactNode {
  const viewerZone = useViewerZone()
  const [chosen, setChosen] = useState<string>()
  const zone = chosen ?? viewerZone
  return (
    <>
      <Field label="Time zone" hint="The site's own. Each person still sees times in theirs.">
        <ZoneSelect value={zone} onChange={setChosen} />
      </Field>
      <input type="hidden" name="timeZone" value={zone} />
    </>
  )
}
