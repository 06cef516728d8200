import type { ReactNode } from 'react'
import { Checkbox } from '@/components/ui/checkbox'
import { Input } from '@/components/ui/input'
import { LIMITS } from '@/lib/platform/limits'

interface WholeChoiceProps {
  isWhole: boolean
  name: string
  /** The name that a release gets if the field is left empty. */
  suggestedName: string
  onWhole: (isWhole: boolean) => void
  onName: (name: string) => void
}

/** Whether pages that are scheduled together become a release, and under what name. */
export function WholeChoice({ isWhole, name, suggestedName, onWhole, onName }: WholeChoiceProps): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
      <Checkbox checked={isWhole} onChange={(event) => onWhole(event.target.checked)} className="grow gap-2.5">
        <span className="font-medium">All or nothing</span>
        <span className="block text-muted">
          {isWhole ? 'They become a release. If one is held, all wait.' : 'If one is held, the others still go out.'}
        </span>
      </Checkbox>
      {isWhole && (
        <Input
          aria-label="Name of the release"
          dir="auto"
          maxLength={LIMITS.nameLength}
          placeholder={suggestedName}
          value={name}
          onChange={(event) => onName(event.target.value)}
          className="max-sm:ml-6.5 max-sm:w-auto max-sm:grow sm:w-60"
        />
      )}
    </div>
  )
}
