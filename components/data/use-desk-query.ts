import { hashKey, keepPreviousData, useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query'
import type { InputOf, OutputOf, Preloaded, QueryName } from '@/lib/api/desk'
import { useDesk } from './desk'
import { Failure, throwUnreachable, type FailureBody } from './failure'
import { useHydrated } from './use-hydrated'

interface Options<Name extends QueryName> extends Pick<
  UseQueryOptions<OutputOf<Name>, Failure>,
  'enabled' | 'refetchInterval' | 'placeholderData' | 'refetchOnWindowFocus' | 'refetchOnReconnect'
> {
  /** The result of `preload` on the server. It is used only while the input is the same. */
  first?: Preloaded<Name>
  /** When this changes, the query is read afresh, and no answer from before then is used. */
  since?: unknown
}

/**
 * Options for a dialog's query, which is read again only after an action. The dialog then sends what it showed, and the
 * server refuses if that has changed.
 */
export const AS_OPENED = { refetchInterval: false, refetchOnWindowFocus: false, refetchOnReconnect: false } as const

/** Reads an operation that is declared as a query, and keeps it fresh. When the input changes, the old data stays until the new arrives. */
export function useDeskQuery<Name extends QueryName>(
  name: Name,
  input: InputOf<Name>,
  { first, since, ...options }: Options<Name> = {},
): UseQueryResult<OutputOf<Name>, Failure> {
  const { slug } = useDesk().workspace
  const hydrated = useHydrated()
  return useQuery<OutputOf<Name>, Failure>({
    queryKey: [slug, name, input, ...(since === undefined ? [] : [since])],
    queryFn: ({ signal }) => fetchQuery(slug, name, input, signal),
    initialData: first && hashKey([first.input]) === hashKey([input]) ? first.data : undefined,
    placeholderData: keepPreviousData,
    ...options,
    // The shell hydrates first, and may have refreshed a query that the page shares. The page must repeat the server's
    // render all the same, so until then both read a copy that never changes.
    ...(!hydrated && { queryKey: [slug, name, input, 'as rendered'], enabled: false, gcTime: Infinity }),
  })
}

/** Reads a query once, outside a render. */
export async function fetchQuery<Name extends QueryName>(
  workspace: string,
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<OutputOf<Name>> {
  const search = new URLSearchParams({ input: JSON.stringify(input) })
  const response = await fetch(`/api/desk/${workspace}/${name}?${search}`, { signal }).catch(throwUnreachable)
  const body: unknown = await response.json().catch(throwUnreachable)
  if (response.ok) return body as OutputOf<Name>
  const { error } = body as { error?: FailureBody }
  // A proxy in between may answer with JSON of its own.
  throw error?.code ? new Failure(error) : throwUnreachable(body)
}
