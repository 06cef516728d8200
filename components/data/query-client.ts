import { QueryClient } from '@tanstack/react-query'
import { Failure } from './failure'

export function createQueryClient(): QueryClient {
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
