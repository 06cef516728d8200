import { CircleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from './button'
import { EmptyState } from './empty-state'

export function ErrorState({ message, onRetry }: { message: string; onRetry: () => unknown }): ReactNode {
  return (
    <div role="alert" className="flex grow">
      <EmptyState
        icon={CircleAlert}
        title="This could not be loaded"
        action={<Button onClick={() => void onRetry()}>Try again</Button>}
      >
        {message}
      </EmptyState>
    </div>
  )
}
