import type { History, Observations, Read } from '../record'
import { groupBy, isoTime, rowsOf } from './grants'

/**
 * No answer goes back in time, on any instance. Among reads that each began after the one before had ended, a version
 * appears no more often than it was published.
 */
export function nothingGoesBack({ reads }: Observations, { audit }: History): string[] {
  const publications = groupBy(rowsOf(audit, 'document.published'), ({ versionId }) => versionId)
  const latest = new Map<string, Read>()
  const appearances = new Map<string, number>()
  const faults: string[] = []
  for (const read of reads.toSorted((a, b) => a.answered - b.answered)) {
    const before = latest.get(read.collection)
    if (before && before.answered >= read.sent) continue
    latest.set(read.collection, read)
    for (const { versionId } of read.pages) {
      if (before?.pages.some((page) => page.versionId === versionId)) continue
      const count = (appearances.get(versionId) ?? 0) + 1
      appearances.set(versionId, count)
      if (count > 1 && count > publications(versionId).length)
        faults.push(`At ${isoTime(read.answered)}, ${versionId} came back`)
    }
  }
  return faults
}
