'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { NuqsAdapter } from 'nuqs/adapters/next/app'
import { Tooltip } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { Failure } from '@/components/data/failure'
import { ViewerZoneProvider } from '@/components/time/viewer-zone'
import { Toaster } from '@/components/ui/toaster'

export function Providers({ lastZone, children }: { lastZone: string; children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient)
  return (
    <QueryClientProvider client={queryClient}>
      <NuqsAdapter>
        <ViewerZoneProvider lastZone={lastZone}>
          <Tooltip.Provider delayDuration={300}>{children}</Tooltip.Provider>
        </ViewerZoneProvider>
      </NuqsAdapter>
      <Toaster />
    </QueryClientProvider>
  )
}

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        refetchInterval: 5_000,
        // A screen arrives with fresh data from the server, which an entry left from the last visit would hide.
        gcTime: typeof window === 'undefined' ? Infinity : 0,
        retry: (failures, error) => failures < 2 && error instanceof Failure && error.transient,
        // The browser's idea of being offline says nothing about a server on the same machine.
        networkMode: 'always',
      },
      // The default holds a mutation while offline and sends it later, when nobody may want it published any more.
      mutations: { networkMode: 'always' },
    },
  })
}
