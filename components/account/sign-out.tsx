'use client'

import { unstable_rethrow } from 'next/navigation'
import { startTransition } from 'react'
import { toast } from 'sonner'
import { FAILURE_TOAST_MS, UNREACHABLE } from '@/components/data/failure'
import type { ReactNode, SubmitEvent } from 'react'
import { Button } from '@/components/ui/button'

export function SignOutButton({ action }: { action: () => Promise<void> }): ReactNode {
  function submit(event: SubmitEvent): void {
    event.preventDefault()
    startSignOut(action)
  }

  return (
    <form action={action} onSubmit={submit} className="grid">
      <Button type="submit" variant="ghost" size="lg">
        Sign out
      </Button>
    </form>
  )
}

/** Signs out. If the server cannot be reached, a toast says that the session is still open. */
export function startSignOut(action: () => Promise<void>): void {
  startTransition(() =>
    action().catch((error: unknown) => {
      unstable_rethrow(error)
      toast.error(`You are still signed in. ${UNREACHABLE.message}`, { duration: FAILURE_TOAST_MS })
    }),
  )
}
