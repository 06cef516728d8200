import { Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'

export function ClosedNotices(): ReactNode {
  return (
    <EmptyState icon={Lock} title="Notices are for those who may publish">
      They warn of schedules that will not go out, and you may not publish in any collection.
    </EmptyState>
  )
}
