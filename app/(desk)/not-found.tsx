import type { ReactNode } from 'react'
import { NotFoundState } from '@/components/ui/not-found-state'

export default function NotFound(): ReactNode {
  return (
    <main className="flex min-h-dvh">
      <NotFoundState />
    </main>
  )
}
