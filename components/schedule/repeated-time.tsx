import { useId, type ReactNode } from 'react'
import { Radio } from '@/components/ui/checkbox'
import { Notice } from '@/components/ui/notice'
import { formatOffset, formatTime } from '@/lib/platform/time/format'
import { zoneLabel } from '@/lib/platform/time/zones'

interface RepeatedTimeProps {
  candidates: [string, string]
  zone: string
  chosen: string | null
  onChoose: (at: string) => void
}

export function RepeatedTime({ candidates, zone, chosen, onChoose }: RepeatedTimeProps): ReactNode {
  const name = useId()
  const time = formatTime(candidates[0], zone)
  return (
    <Notice tone="warning" title={`${time} happens twice that day in ${zoneLabel(zone)}`}>
      <div role="radiogroup" aria-label={`Which ${time}`} className="mt-1 flex flex-col gap-1">
        {candidates.map((at, index) => (
          <Radio
            key={at}
            name={name}
            checked={chosen !== null && formatOffset(chosen, zone) === formatOffset(at, zone)}
            onChange={() => onChoose(at)}
          >
            {index === 0 ? 'The first, before' : 'The second, after'} the clocks go back ({formatOffset(at, zone)})
          </Radio>
        ))}
      </div>
    </Notice>
  )
}
