'use client'

import { QueryClientProvider } from '@tanstack/react-query'
import { NuqsAdapter } from 'nuqs/adapters/next/app'
import { Tooltip } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { createQueryClient } from '@/components/data/query-client'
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
