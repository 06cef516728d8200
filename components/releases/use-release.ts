import { useQueryClient, type UseQueryResult } from '@tanstack/react-query'
import { useEffect, useRef } from 'react'
import { useDesk } from '@/components/data/desk'
import type { Failure } from '@/components/data/failure'
import { useDeskQuery } from '@/components/data/use-desk-query'
import type { Preloaded } from '@/lib/api/desk'
import type { Readiness } from '@/lib/publishing/releases/readiness'
import type { ReleaseSummary, ReleaseView } from '@/lib/publishing/releases/release-view'

/** A release as its screen has it: the summary at once, and the readiness when that arrives. */
export interface CheckedRelease extends ReleaseSummary {
  /** The last that was worked out. Absent at first, and once the release has gone out. */
  readiness?: Readiness
  /** Whether `readiness` and `actions` take account of the release as it now is. */
  isChecked: boolean
}

interface PolledRelease {
  release: CheckedRelease
  summary: UseQueryResult<ReleaseSummary, Failure>
  check: UseQueryResult<ReleaseView, Failure>
}

/** The pause between reads whose work grows with a release's items. It grows too, so that no open screen keeps the database busy. */
export function checkInterval(itemCount: number, least = 5_000): number {
  return least * Math.max(1, itemCount / 10_000)
}

export function useRelease(first: Preloaded<'getReleaseSummary'>): PolledRelease {
  const summary = useDeskQuery('getReleaseSummary', first.input, { first })
  const latest = summary.data ?? first.data
  const { fingerprint, itemCount } = latest
  const isPending = latest.actions.edit !== undefined
  const check = useDeskQuery('getRelease', first.input, {
    enabled: isPending,
    // The pause starts when the last answer is in.
    refetchInterval: ({ state: { fetchStatus, data, error } }) =>
      fetchStatus === 'idle' &&
      checkInterval(itemCount, error || data?.fingerprint === fingerprint ? undefined : 1_000),
  })
  useItemsFollow(fingerprint)

  const view = isPending ? check.data : undefined
  const isChecked = view?.fingerprint === fingerprint
  const actions = { ...latest.actions, ...(isChecked && view.actions) }
  return { release: { ...latest, actions, readiness: view?.readiness, isChecked }, summary, check }
}

/** Reads the items again as soon as the fingerprint changes, since a dialog takes it to stand for the rows on screen. */
function useItemsFollow(fingerprint: string): void {
  const queryClient = useQueryClient()
  const { slug } = useDesk().workspace
  const last = useRef(fingerprint)
  useEffect(() => {
    if (last.current === fingerprint) return
    last.current = fingerprint
    void queryClient.invalidateQueries({ queryKey: [slug, 'listReleaseItems'] })
  }, [fingerprint, queryClient, slug])
}
