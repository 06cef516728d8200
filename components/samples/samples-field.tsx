import type { ReactNode } from 'react'
import { Checkbox } from '@/components/ui/checkbox'

export const ABOUT_SAMPLES =
  'Articles about an imaginary garden, in every state. Some are public on your site at once, and others are scheduled. One button removes them all.'

export function SamplesField(): ReactNode {
  return (
    <Checkbox name="samples">
      <span className="block font-medium">Add sample content</span>
      <span className="block text-xs text-muted">{ABOUT_SAMPLES}</span>
    </Checkbox>
  )
}
