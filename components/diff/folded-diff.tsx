import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { VersionDiff, type VersionDiffProps } from './version-diff'

/** A diff in a list, which is read only when someone asks for it. */
export function FoldedDiff({ what, ...pair }: VersionDiffProps & { what: string }): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button
        variant="ghost"
        size="sm"
        className="-ml-2.5 max-w-full font-normal"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {open ? 'Hide' : 'Show'} {what}
      </Button>
      {open && (
        <div className="my-2 w-full">
          <VersionDiff {...pair} />
        </div>
      )}
    </>
  )
}
