import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'

export function SignOutButton({ action }: { action: () => Promise<void> }): ReactNode {
  return (
    <form action={action} className="grid">
      <Button type="submit" variant="ghost" size="lg">
        Sign out
      </Button>
    </form>
  )
}
