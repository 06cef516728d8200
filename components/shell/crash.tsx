import { useQuery } from '@tanstack/react-query'
import { useEffect, useRef, type ReactNode } from 'react'
import { ErrorState } from '@/components/ui/error-state'

export interface CrashStateProps {
  error: unknown
  retry: () => void
}

/** What an error boundary shows. Next.js logs a server's error under its digest, and hides the message. */
export function CrashState({ error, retry }: CrashStateProps): ReactNode {
  const digest = error instanceof Error && 'digest' in error ? String(error.digest) : null
  const { data: outage } = useQuery({
    queryKey: ['health', digest],
    queryFn: askHealth,
    enabled: digest !== null,
    gcTime: 0,
  })
  // An outage that has ended is no fault of the page, so the page is loaded again.
  const wasOut = useRef(false)
  useEffect(() => {
    if (wasOut.current && outage === null) retry()
    wasOut.current = Boolean(outage)
  }, [outage, retry])

  const message = digest
    ? `Something went wrong on the server. Its log has the details under ${digest}.`
    : 'Something went wrong in this page. What you had saved is safe.'
  return <ErrorState message={outage ?? message} onRetry={retry} />
}

/** What is wrong with the database, if that is why the page failed. */
async function askHealth(): Promise<string | null> {
  const { reason } = (await (await fetch('/api/health')).json()) as { reason?: string }
  return reason ?? null
}
