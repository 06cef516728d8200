import { parseAsString, parseAsStringLiteral, type inferParserType } from 'nuqs/server'
import type { InputOf } from '@/lib/api/desk'
import { SCHEDULE_KINDS } from '@/lib/content/documents/pending'

export const STATE_FILTERS = ['needs_reconfirm', 'needs_approval', 'overdue', 'paused', 'armed'] as const

export const FILTERS = {
  tab: parseAsStringLiteral(['waiting', 'all']).withDefault('waiting'),
  state: parseAsStringLiteral(STATE_FILTERS),
  kind: parseAsStringLiteral(SCHEDULE_KINDS),
  collection: parseAsString,
  authorizer: parseAsString,
  /** The slot's instant. */
  slot: parseAsString,
  q: parseAsString.withDefault(''),
  cursor: parseAsString,
  /** The cursor of the releases, which are paged apart. */
  releases: parseAsString,
}

export type Filters = inferParserType<typeof FILTERS>

export function inputOf({
  tab,
  state,
  kind,
  collection,
  authorizer,
  slot,
  q,
  cursor,
}: Filters): InputOf<'listSchedules'> {
  return {
    state: state ?? (tab === 'waiting' ? 'waiting' : undefined),
    kind: kind ?? undefined,
    collection: collection || undefined,
    authorizer: authorizer || undefined,
    publishAt: slot || undefined,
    q: q.trim() || undefined,
    cursor: cursor ?? undefined,
  }
}

export function releasesInputOf(filters: Filters): InputOf<'listQueuedReleases'> {
  return inputOf({ ...filters, cursor: filters.releases })
}
