import type { ReactNode } from 'react'
import { HeadCell } from '@/components/ui/table'

/** The last three columns of both of the queue's tables, which line up. */
export function SharedHeads(): ReactNode {
  return (
    <>
      <HeadCell className="w-47 max-xl:hidden">State</HeadCell>
      <HeadCell className="w-47 max-xl:hidden">Time</HeadCell>
      <HeadCell className="w-62 max-xl:hidden">
        <span className="sr-only">Actions</span>
      </HeadCell>
    </>
  )
}
