import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { ErrorState } from '@/components/ui/error-state'
import { SkeletonRows } from '@/components/ui/skeleton'
import type { Failure } from './failure'

interface QueryStateProps<Data> {
  query: UseQueryResult<Data, Failure>
  /** How many placeholder rows stand in for the data while it loads, unless `loading` does. */
  skeletonRows?: number
  loading?: ReactNode
  children: (data: Data) => ReactNode
}

/**
 * Shows a query's data, or its loading or error state. Data stays after a lost connection or sign-in, which the shell
 * reports.
 */
export function QueryState<Data>(props: QueryStateProps<Data>): ReactNode {
  const { query, skeletonRows, loading = <SkeletonRows rows={skeletonRows} />, children } = props
  const { data, error, refetch } = query
  const keepsData = error?.code === 'UNREACHABLE' || error?.code === 'UNAUTHENTICATED'
  if (error && (data === undefined || !keepsData)) return <ErrorState message={error.message} onRetry={refetch} />
  return data === undefined ? loading : children(data)
}
