import type { ReactNode } from 'react'
import { Skeleton, SkeletonRows } from '@/components/ui/skeleton'

export default function Loading(): ReactNode {
  return (
    <>
      <div className="flex h-13 shrink-0 items-center border-b px-4 md:px-6">
        <Skeleton className="h-4 w-28" />
      </div>
      <SkeletonRows />
    </>
  )
}
