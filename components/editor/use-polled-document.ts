import { useState } from 'react'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useFromNow } from '@/components/time/clock'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { Standing } from '@/lib/editing/documents/get-standing'

const POLL_MS = 5_000
const POLL_AT_INSTANT_MS = 1_000

export interface InitialDocument {
  document: DocumentView
  standing: Standing
}

export interface PolledDocument extends Pick<Standing, 'schedule' | 'takedown' | 'correction'> {
  /** The newest version whose text this tab has. Null until a new document is first saved. */
  document: DocumentView | null
  /** The document was deleted, or the viewer may no longer read it. */
  gone: boolean
  /** Shows the document that the viewer's own change gave, without waiting for the next poll. */
  adopt: (document: DocumentView) => void
}

/**
 * Keeps a document fresh. Only its status and schedules are polled; its text, up to a megabyte, is read when the
 * version changes.
 */
export function usePolledDocument(opened: InitialDocument | null): PolledDocument {
  const [held, adopt] = useState(opened?.document ?? null)
  const [instant, setInstant] = useState<string | null>(null)
  const due = useFromNow((now) => instant !== null && Date.parse(instant) <= now)
  const input = { documentId: held?.id ?? '' }

  const { data: standing, error } = useDeskQuery('getStanding', input, {
    first: opened ? { input: { documentId: opened.document.id }, data: opened.standing } : undefined,
    enabled: held !== null,
    placeholderData: undefined,
    refetchInterval: due ? POLL_AT_INSTANT_MS : POLL_MS,
  })
  const { schedule = null, takedown = null, correction = null } = standing ?? {}
  const next = [correction, schedule, takedown].find(
    (each) => each?.state === 'armed' && (!each.overdue || each.waitsForBuild),
  )
  const awaited = next?.publishAt ?? null
  if (awaited !== instant) setInstant(awaited)

  const isNewer = (other?: { id: string; versionNumber: number }): boolean =>
    held !== null && other?.id === held.id && other.versionNumber > held.versionNumber
  const { data: newer } = useDeskQuery('getDocument', input, { enabled: isNewer(standing?.document) })
  if (newer && isNewer(newer)) adopt(newer)

  const document = held && held.versionId === standing?.document.versionId ? { ...held, ...standing.document } : held
  return { document, schedule, takedown, correction, gone: error?.code === 'NOT_FOUND', adopt }
}
