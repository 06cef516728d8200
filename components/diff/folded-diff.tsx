import { ChevronDown, ChevronRight } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { VersionDiff, type VersionDiffProps } from './version-diff'

interface FoldedDiffProps extends VersionDiffProps {
  what: string
  startsOpen?: boolean
}

/** A diff that is read only when someone asks for it. */
export function FoldedDiff({ what, startsOpen = false, ...pair }: FoldedDiffProps): ReactNode {
  const [open, setOpen] = useState(startsOpen)
  return (
    <>
      <Button
        variant="ghost"
        size="sm"
        className="-ml-2.5 max-w-full font-normal"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {open ? <ChevronDown /> : <ChevronRight />}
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
