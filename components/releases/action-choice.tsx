import { useId, type ReactNode } from 'react'
import { Radio } from '@/components/ui/checkbox'
import type { ItemView } from '@/lib/publishing/releases/item-view'

export type Action = ItemView['action']

interface ActionChoiceProps {
  value: Action
  onChange: (action: Action) => void
}

/** Whether a release puts the chosen pages up or takes them down. */
export function ActionChoice({ value, onChange }: ActionChoiceProps): ReactNode {
  const group = useId()
  return (
    <div role="radiogroup" aria-labelledby={group} className="flex flex-wrap gap-x-4 gap-y-1.5">
      <span id={group} className="font-medium">
        When it goes out
      </span>
      <Radio name={group} checked={value === 'publish'} onChange={() => onChange('publish')}>
        Publish
      </Radio>
      <Radio name={group} checked={value === 'unpublish'} onChange={() => onChange('unpublish')}>
        Unpublish
      </Radio>
    </div>
  )
}
