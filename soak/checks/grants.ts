import { LAUNCHES } from '@/soak/record'
import type { Call, Event, Observations, Page, Read } from '../record'

/** How long after its connection broke a call may still take effect. */
const LOST_CALL_MS = 5000

/** A call's permission for one version to be served. */
interface Grant extends Page {
  call: Call
  /** The earliest time at which the version may be served. */
  from: number
  /** The later call whose acknowledgement told the editor that this grant no longer holds. */
  revokedBy: Call | undefined
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string | null): (key: string) => Item[] {
  const groups = new Map<string | null, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return (key) => groups.get(key) ?? []
}

/** Each page of each call that was, or may have been, carried out. */
export function changesOf({ calls }: Observations): (Page & { call: Call })[] {
  return calls.flatMap((call) => (call.outcome === 'refused' ? [] : call.pages.map((page) => ({ ...page, call }))))
}

export const startOf = ({ sent, at = sent }: Call): number => Math.max(sent, at)

const endOf = ({ answered, outcome }: Call): number => answered + (outcome === 'lost' ? LOST_CALL_MS : 0)

export function grantsOf(record: Observations): Grant[] {
  const changes = changesOf(record)
  const onDocument = groupBy(changes, ({ documentId }) => documentId)
  return changes
    .filter(({ call }) => call.kind === 'arm' || call.kind === 'publish')
    .map((change) => ({
      ...change,
      from: startOf(change.call),
      revokedBy: onDocument(change.documentId).find(({ call, versionId }) => {
        if (change.call.kind !== 'arm' || call.outcome !== 'done') return false
        if (call === change.call || call.sent < endOf(change.call)) return false
        if (call.kind === 'save') return call.answered < startOf(change.call) || call.stopped === change.versionId
        return ['cancel', 'arm', 'publish'].includes(call.kind) && versionId === change.versionId
      })?.call,
    }))
}

/** Whether a row is about a page that goes out by schedules of its own, and not in releases. */
export function isScheduledAlone({ collections }: Observations): (row: { documentId: string | null }) => boolean {
  const ids = new Set<string | null>(Object.values(collections).flat())
  return ({ documentId }) => ids.has(documentId)
}

/** For each such version and text, the read that showed it first. */
export function firstSightings({ reads }: Observations): (Page & { read: Read })[] {
  const first = new Map<string, Page & { read: Read }>()
  for (const read of reads
    .filter(({ collection }) => collection !== LAUNCHES)
    .toSorted((a, b) => a.answered - b.answered)) {
    for (const page of read.pages) {
      const key = `${page.documentId} ${page.versionId} ${page.text}`
      if (!first.has(key)) first.set(key, { ...page, read })
    }
  }
  return [...first.values()]
}

export function rowsOf<Row extends Event>(events: Row[], action: string): Row[] {
  return events.filter((event) => event.action === action)
}

export const isoTime = (time: number): string => new Date(time).toISOString()

export function describeCall(call: Call): string {
  const slot = call.at === undefined ? '' : ` for ${isoTime(call.at)}`
  return `"${call.name}"${slot} (sent ${isoTime(call.sent)}, ${call.outcome} ${isoTime(call.answered)})`
}
