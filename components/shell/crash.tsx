'use client'

import type { ReactNode } from 'react'
import { ErrorState } from '@/components/ui/error-state'

export interface CrashProps {
  error: unknown
  retry: () => void
}

/** What an error boundary shows. Next.js logs a server's error under its digest, and hides the message. */
export function Crash({ error, retry }: CrashProps): ReactNode {
  const digest = error instanceof Error && 'digest' in error ? String(error.digest) : null
  const message = digest
    ? `Something went wrong on the server. Its log has the details under ${digest}.`
    : 'Something went wrong in this page. What you had saved is safe.'
  return <ErrorState message={message} onRetry={retry} />
}
