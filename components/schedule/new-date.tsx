import type { ReactNode } from 'react'
import { Instant } from '@/components/time/instant'
import { Checkbox } from '@/components/ui/checkbox'

interface RedateChoiceProps {
  /** The date that the page had when it was last on the site. Without one there is nothing to choose. */
  formerDate: string | null
  checked: boolean
  onChange: (checked: boolean) => void
}

/** Says which date a page that returns to the site will carry, and offers the new one. */
export function RedateChoice({ formerDate, checked, onChange }: RedateChoiceProps): ReactNode {
  if (!formerDate) return null
  return (
    <Checkbox checked={checked} onChange={(event) => onChange(event.target.checked)} className="gap-2.5">
      Give it the new date
      <span className="block text-muted">
        {checked ? 'That replaces' : 'Otherwise readers see'} its earlier date, <Instant at={formerDate} />.
      </span>
    </Checkbox>
  )
}
