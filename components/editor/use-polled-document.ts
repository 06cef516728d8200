import { useState } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useFromNow } from '@/components/time/clock'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { StopName } from '@/lib/editing/documents/find-stop'
import type { Standing } from '@/lib/editing/documents/get-standing'

const POLL_MS = 5_000
const POLL_AT_INSTANT_MS = 1_000

export interface InitialDocument {
  document: DocumentView
  standing: Standing
  /** The stop that both were read at. Default: the draft. */
  at?: StopName
}

export interface PolledDocument extends Omit<Standing, 'document' | 'current'> {
  /** The stop's version, as last read by this tab. Null until a new document is first saved. */
  document: DocumentView | null
  current: Standing['current'] | null
  /** The document was deleted, or the viewer may no longer read it. */
  gone: boolean
  /** Shows the document that the viewer's own change gave, without waiting for the next poll. */
  adopt: (document: DocumentView) => void
}

/**
 * Keeps a document fresh at one stop. Only its status, schedules and timeline are polled; its text, up to a megabyte, is
 * read when the version changes.
 */
export function usePolledDocument(opened: InitialDocument | null): PolledDocument {
  const [held, adopt] = useState(opened?.document ?? null)
  const [instant, setInstant] = useState<string | null>(null)
  const due = useFromNow((now) => instant !== null && Date.parse(instant) <= now)
  const input = { documentId: held?.id ?? '', ...opened?.at }

  const { data: standing, error } = useDeskQuery('getStanding', input, {
    first: opened ? { input: { ...input, documentId: opened.document.id }, data: opened.standing } : undefined,
    enabled: held !== null,
    placeholderData: undefined,
    refetchInterval: due ? POLL_AT_INSTANT_MS : POLL_MS,
  })
  const {
    schedule = null,
    takedown = null,
    correction = null,
    timeline = [],
    current = null,
    stop = null,
  } = standing ?? {}
  const next = timeline.find((each) => each.state === 'armed' && !each.paused && (!each.overdue || each.waitsForBuild))
  const awaited = next?.publishAt ?? null
  if (awaited !== instant) setInstant(awaited)

  // A stop can go back to an earlier version, so numbers do not tell which is stale. Only a fresh reading does.
  const polledId = stop?.versionId === null ? undefined : standing?.document.versionId
  const differs = held !== null && polledId !== undefined && polledId !== held.versionId
  const { data: read } = useDeskQuery('getDocument', input, {
    enabled: differs,
    since: [held?.versionId, polledId],
    placeholderData: undefined,
  })
  if (differs && read && read.versionId !== held.versionId) adopt(read)

  const document = held && held.versionId === standing?.document.versionId ? { ...held, ...standing.document } : held
  const gone = error?.code === 'NOT_FOUND'
  return { document, schedule, takedown, correction, timeline, current, stop, gone, adopt }
}
