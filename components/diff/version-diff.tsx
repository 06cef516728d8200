import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Failure } from '@/components/data/failure'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { NO_CONTENT } from '@/lib/content/diff/compare-content'
import type { VersionPair } from '@/lib/editing/documents/get-version-pair'
import { ContentDiff } from './content-diff'

export interface VersionDiffProps {
  documentId: string
  /** Default: the version before `toVersionId`. */
  fromVersionId?: string
  toVersionId: string
  /** Shows all of the version's text as new. */
  whole?: boolean
}

/** A version's content never changes, so it is not polled. Nor does one pair ever stand in for another that is loading. */
export function useVersionPair(input: VersionDiffProps, enabled = true): UseQueryResult<VersionPair, Failure> {
  return useDeskQuery('getVersionPair', input, { enabled, refetchInterval: false, placeholderData: undefined })
}

export function VersionDiff(props: VersionDiffProps): ReactNode {
  return (
    <QueryState query={useVersionPair(props)} skeletonRows={3}>
      {({ from, to }) => (
        <ContentDiff
          key={`${from?.id} ${to.id}`}
          before={from ?? NO_CONTENT}
          after={to}
          whole={props.whole}
          caption={
            from
              ? `From version ${from.number} to version ${to.number}`
              : props.whole
                ? `All of version ${to.number}`
                : 'The first version'
          }
        />
      )}
    </QueryState>
  )
}
