import type { History, Observations, Read } from '../record'
import { changesOf, firstSightings, groupBy, isoTime, isScheduledAlone, rowsOf, startOf } from './grants'

/** Once anyone knows a version to be live, no instance serves an older one, or none until its editor unpublishes it. */
export function nothingStale(record: Observations, { versions, audit, live }: History): string[] {
  const numbers = new Map(versions.map(({ versionId, number }) => [versionId, number]))
  const numberOf = (versionId: string): number => numbers.get(versionId) ?? 0
  const changes = changesOf(record)
  const known = groupBy(
    [
      ...firstSightings(record).map((page) => ({ ...page, since: page.read.answered })),
      ...changes
        .filter(({ call }) => call.kind === 'publish' && call.outcome === 'done')
        .map((page) => ({ ...page, since: page.call.answered })),
    ].sort((a, b) => numberOf(a.versionId) - numberOf(b.versionId)),
    ({ documentId }) => documentId,
  )
  const takedowns = groupBy(
    changes.filter(({ call }) => call.kind === 'unpublish' || call.kind === 'takedown'),
    ({ documentId }) => documentId,
  )

  function faultIn(read: Read, documentId: string): string | undefined {
    const served = read.pages.find((page) => page.documentId === documentId)?.versionId
    const newest = known(documentId).findLast(({ since }) => since < read.sent)?.versionId
    const asNewAs = (versionId: string): ReturnType<typeof takedowns> =>
      takedowns(documentId).filter((takedown) => numberOf(takedown.versionId) >= numberOf(versionId))
    if (!served) {
      if (!newest || asNewAs(newest).some(({ call }) => startOf(call) <= read.answered)) return undefined
      return `${newest} was missing, before anyone took it down`
    }
    if (newest && numberOf(served) < numberOf(newest)) return `${served} was served, after the newer ${newest}`
    const isDown = asNewAs(served).some(
      ({ call }) => call.kind === 'unpublish' && call.outcome === 'done' && call.answered < read.sent,
    )
    return isDown ? `${served} was served, after it was unpublished` : undefined
  }

  const faults = new Map<string, number>()
  for (const read of record.reads) {
    for (const documentId of record.collections[read.collection] ?? []) {
      const fault = faultIn(read, documentId)
      if (fault && !faults.has(fault)) faults.set(fault, read.answered)
    }
  }

  const removed = new Set(rowsOf(audit, 'document.unpublished').map(({ versionId }) => versionId))
  const latest = new Map(
    rowsOf(audit, 'document.published')
      .filter(isScheduledAlone(record))
      .map((row) => [row.documentId, row.versionId]),
  )
  const inHistory = [...latest.values()].filter((versionId) => !removed.has(versionId))
  const atTheEnd = {
    'the live pages': live.filter(isScheduledAlone(record)),
    'the last lists': Object.keys(record.collections).flatMap(
      (name) => record.reads.findLast(({ collection }) => collection === name)?.pages ?? [],
    ),
  }
  return [
    ...[...faults].map(([fault, time]) => `At ${isoTime(time)}, ${fault}`),
    ...Object.entries(atTheEnd).flatMap(([name, pages]) => {
      const ids: (string | null)[] = pages.map(({ versionId }) => versionId)
      const odd = [...ids, ...inHistory].filter((id) => ids.includes(id) !== inHistory.includes(id))
      return odd.map((id) => `At the end, history and ${name} disagree about ${id}`)
    }),
  ]
}
